/* What has happened to one payment since it was made. Pure.
 *
 * It is a map of facts. News may repeat, or come in any order and before the payment itself, and the result is the
 * same. */
#pragma once

#include "base/value.h"

/* A refund only moves down this list. */
typedef enum RefundStage { REFUND_ASKED = 1, REFUND_MADE, REFUND_UNDONE } RefundStage;
/* A dispute can be reopened, and then decided the other way, so the newest report stands. Of two that are as new, the
 * later in this list does. */
typedef enum DisputeStage { DISPUTE_OPEN = 1, DISPUTE_LOST, DISPUTE_CLEARED } DisputeStage;

/* `*facts` starts as null. Each returns whether it changed them. The first is for a report of all that had been
 * refunded at some moment. */
bool payment_note_total(Arena *arena, Value *facts, int64_t refunded);
bool payment_note_refund(Arena *arena, Value *facts, const char *id, int64_t amount, RefundStage stage);
bool payment_note_dispute(Arena *arena, Value *facts, const char *id, DisputeStage stage, int64_t as_of_ms);

int64_t payment_refunded(Value facts);
/* A dispute is open, or was lost. */
bool payment_is_disputed(Value facts);
/* How many of the `count` that were bought for `charged` are still paid for. A part of one counts as the whole. */
int64_t payment_covers(Value facts, int64_t charged, int64_t count);
