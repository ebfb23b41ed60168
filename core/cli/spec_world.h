/* A real host for specs: on a throwaway store, with a frozen clock, seeded chance and no sockets. Its loop never
 * runs. Each question is done to the end, timers and screen updates included, before it is answered. */
#pragma once

#include "kernel/setup.h"

typedef struct SpecWorld SpecWorld;

SpecWorld *spec_world_new(const Setup *setup, const char *mod);
void spec_world_free(SpecWorld *world);

/* A question is `{op, args}` as JSON. The answer is `{result}` or `{error}`, with `now_ms`, the `faults` since the
 * last one, and the `messages` that players and the console were sent, as `{to, message}`. */
Value spec_world_answer(Arena *arena, SpecWorld *world, const char *question, size_t size);
