/* Scripts' random numbers, which undoing does not change.
 *
 * A refusal is free, so a handler that pays for a win and is refused on a loss would only ever commit wins. Numbers
 * that were drawn and then undone are therefore held in the store, and come up again, in order, the next time that
 * the same player reaches the same line in the same handler. Each number is used in exactly one committed call, so
 * those calls see the series that they would have seen had nothing been refused. Holding by line and handler keeps a
 * player from spending a known loss on some cheaper game, or a known win on a dearer one. */
#pragma once

#include "kernel/host.h"

/* For one player and line. Any past these are drawn afresh. */
enum { DRAWS_MAX_HELD = 8192 };

extern const Table HELD_DRAWS;

/* 64 random bits for the line of `call->mod` that is running. */
Status draw_bits(Call *call, uint64_t *bits);
/* Stores the draws that this transaction has undone, and tells their modder. This is its last step, and one that has
 * failed takes it too, once it is rolled back. */
Status draws_hold_undone(Call *call);
Status draws_forget_player(Call *call);
