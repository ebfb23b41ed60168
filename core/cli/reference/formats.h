/* What is generated from the systems' declarations, and what they share. */
#pragma once

#include "kernel/version/version.h"

/* The version's systems, each with what its own mod declares. They last as long as both the arena and the version. */
const System *const *systems_with_mods(Arena *arena, const Version *version);

void write_markdown(Buffer *out, const System *const *systems);
void write_config_reference(Buffer *out, const System *const *systems);
void write_manual_page(Buffer *out, const System *const *systems);
/* One line for each op, argument, config key, Lua function and so on, with those of the mods. */
Status write_names(Buffer *out, const Setup *setup);
void write_stubs(Buffer *out, const System *const *systems);

/* As LuaLS writes it. */
const char *luals_type(Arena *arena, const Schema *schema);
/* "gm.emit" or "Player:give". */
const char *script_name(Arena *arena, const Function *function);
/* Without `self`. */
const Schema *script_params(const Function *function);
/* Calls `visit` for each named type in these fields, and in those types in turn, that is not in the list `seen`. */
void each_named_type(Buffer *out, const Schema *fields, Value *seen, void (*visit)(Buffer *out, const Schema *type));
