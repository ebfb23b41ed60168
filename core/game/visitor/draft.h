/* A visitor as they are written: the shape that a model is asked for, and the check of whatever comes back. */
#pragma once

#include "kernel/host.h"

extern const Schema DRAFT_FIELDS[];

/* The names of the looks that a person can wear. */
Value draft_parts(const Call *call);
/* A JSON Schema. It is the same for every colony, so the service compiles it once. */
Value draft_json_schema(const Call *call, Value palette);
/* Tidies `*draft`, or refuses with `bad_draft` and a reason that a model can act on. */
Status draft_check(Call *call, Value palette, Value brief, Value *draft);
/* A checked draft, as visits_admit takes it. */
Value draft_person(Arena *arena, Value palette, Value draft, const char *source);
