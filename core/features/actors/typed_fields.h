/* The typed fields that a mod declares for an actor or a room. `record` is their schema, and `fields` a map of those
 * that have been set. */
#pragma once

#include "kernel/host.h"

enum { FIELDS_MAX_BYTES = 16 * 1024 };

/* One that was never set reads as its default. */
Status typed_fields_get(Call *call, const Schema *record, Value fields, const char *name, Value *value);
/* Null unsets it. */
Status typed_fields_set(Call *call, const Schema *record, Value *fields, const char *name, Value value);
/* Checks a whole new set, which must have each field that is required. */
Status typed_fields_check(Call *call, const Schema *record, Value *fields);
