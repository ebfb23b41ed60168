/* The two things that are generated from the systems' declarations, and what they share. */
#pragma once

#include "host/system.h"

void write_markdown(Buffer *out, const System *const *systems);
void write_stubs(Buffer *out, const System *const *systems);

/* As LuaLS writes it. */
const char *luals_type(Arena *arena, const Schema *schema);
/* "gm.emit" or "Player:give". */
const char *script_name(Arena *arena, const Function *function);
/* Without `self`. */
const Schema *script_params(const Function *function);
/* The first schema at or below this one that is a record or a choice with a name of its own, or NULL. */
const Schema *named_type(const Schema *schema);
/* Calls `visit` for each named type in these fields, and in those types in turn, that is not in the list `seen`. */
void each_named_type(Buffer *out, const Schema *fields, Value *seen, void (*visit)(Buffer *out, const Schema *type));
