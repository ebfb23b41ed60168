/* Players' names and passwords as people type them. Pure. */
#pragma once

#include "base/status.h"

enum { NAME_MAX_LENGTH = 32, PASSWORD_MIN_LENGTH = 8, PASSWORD_MAX_LENGTH = 256 };

/* Gives the name as it is shown, or refuses with `bad_name`. */
Status name_check(Arena *arena, const char *typed, const char **shown);
/* The same for every way of writing a name that differs only by case, width or composition. */
const char *name_fold(Arena *arena, const char *name);
/* A hash that is the same for names that a reader could take for each other, such as "Bill" and "BiII". */
const char *name_fingerprint(Arena *arena, const char *name);
/* Changes whenever fingerprints might. */
const char *name_fingerprint_rules(void);
/* Gives the bytes to hash, which do not depend on how a keyboard composes accents, or refuses with `bad_password`. */
Status password_check(Arena *arena, const char *typed, const char **normal);
