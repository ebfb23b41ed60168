/* Turns the config and the kinds into the inputs that the simulation takes, with ticks in place of durations. */
#pragma once

#include "kernel/host.h"

/* The system's `link`. */
Status balance_link(Call *call);
/* `{rules, stamp}`, where the stamp is a hash of the rules. */
Value balance_rules(const Version *version);
Value balance_founding(Arena *arena, const Version *version, int64_t seed);
/* `who` has PERSON_FIELDS, and perhaps a `quest`. Refuses with `unknown_trait`. */
Status balance_person(Call *call, Value who, Value *input);
