/* What is generated from the systems' declarations, and what they share. */
#pragma once

#include "kernel/version/version.h"

/* The version's systems, each with what its own mod declares. They last as long as both the arena and the version. */
const System *const *systems_with_mods(Arena *arena, const Version *version);

typedef struct Api {
    const System *const *systems;
    Value examples; /* a function's name → its example's `code`, and the function that it is printed `under` */
} Api;

Status read_examples(Arena *arena, const Setup *setup, Value *examples);

/* One page of the reference. */
typedef struct Topic {
    const char *name; /* of its file */
    const char *title, *about;
    const char *guide; /* Markdown links to the pages that explain it, or NULL */
    const char *const *systems;
} Topic;

/* A system that no topic lists gets one of its own. */
const Topic *all_topics(Arena *arena, const System *const *systems);
const char *system_title(Arena *arena, const System *system);

void write_topic(Buffer *out, const Api *api, const Topic *topic);
void write_admin_commands(Buffer *out, const System *const *systems);
void write_command_line(Buffer *out, const System *const *systems);
/* A map from paths below docs/ to texts: the index and its pages. */
Value reference_files(Arena *arena, const Api *api);
/* The same as one document. */
void write_markdown(Buffer *out, const Api *api);
void write_config_reference(Buffer *out, const System *const *systems);
void write_manual_page(Buffer *out, const System *const *systems);
/* One line for each op, argument, config key, Lua function and so on, with those of the mods. */
Status write_names(Buffer *out, const Setup *setup);
void write_stubs(Buffer *out, const Api *api);

/* As LuaLS writes it. */
const char *luals_type(Arena *arena, const Schema *schema);
/* "gm.emit" or "Player:give". */
const char *script_name(Arena *arena, const Function *function);
/* Without `self`. */
const Schema *script_params(const Function *function);
/* Calls `visit` for each named type in these fields, and in those types in turn, that is not in the list `seen`. */
void each_named_type(Buffer *out, const Schema *fields, Value *seen, void (*visit)(Buffer *out, const Schema *type));
