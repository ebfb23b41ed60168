/* What a mod's mod.lua says: its version and what it needs. Pure. */
#pragma once

#include "base/schema.h"

enum { MOD_MAX_NAME = 32 };

extern const Schema MANIFEST;

bool mod_name_is_valid(const char *name);
/* "1.2.3", or for the last one or two numbers nothing. */
bool semver_is_valid(const char *version);

/* One entry of `requires`, such as "bank", "bank >= 1.2" or "bank >= 1.2, < 2". */
typedef struct Requirement {
    const char *name, *bounds;
} Requirement;

/* False if `text` is not a requirement. */
bool requirement_parse(Arena *arena, const char *text, Requirement *requirement);
bool requirement_admits(Requirement requirement, const char *version);
/* Why this release does not meet the field `gristmill`, or NULL. */
const char *manifest_check_release(Arena *arena, const char *bounds);
