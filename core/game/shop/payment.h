/* What has happened to one payment since it was made. Pure.
 *
 * It is a map of facts that only ever grow, so news may repeat, or come in any order and before the payment itself,
 * and the result is the same. */
#pragma once

#include "base/value.h"

/* Of two reports about one refund or dispute, the later in these lists stands. */
typedef enum RefundStage { REFUND_ASKED = 1, REFUND_MADE, REFUND_UNDONE } RefundStage;
typedef enum DisputeStage { DISPUTE_OPEN = 1, DISPUTE_LOST, DISPUTE_CLEARED } DisputeStage;

/* `*facts` starts as null. The first is for a report of all that had been refunded at some moment. */
void payment_note_total(Arena *arena, Value *facts, int64_t refunded);
void payment_note_refund(Arena *arena, Value *facts, const char *id, int64_t amount, RefundStage stage);
void payment_note_dispute(Arena *arena, Value *facts, const char *id, DisputeStage stage);

int64_t payment_refunded(Value facts);
/* A dispute is open, or was lost. */
bool payment_is_disputed(Value facts);
/* How many of the `count` that `price` bought are still paid for. A part of one counts as the whole. */
int64_t payment_covers(Value facts, int64_t price, int64_t count);
