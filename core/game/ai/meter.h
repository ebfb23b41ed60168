/* What has been spent on models, in billionths of a dollar. The most that a call could cost is booked before it leaves,
 * and put right once its tokens are known, so neither a crash nor calls that overlap can pass a cap. */
#pragma once

#include "kernel/host.h"

#define NANODOLLARS 1e9

extern const Table AI_DAYS, AI_ACCOUNTS;

int64_t meter_today(const Call *call);
int64_t meter_price(Value settings, int64_t input_tokens, int64_t output_tokens);
/* Refuses with `over_cap`. */
Status meter_reserve(Call *call, const char *account, int64_t cost);
/* Adds each of `counts` to that day's, and its `cost` to the account's unless that is NULL. */
Status meter_add(Call *call, int64_t day, const char *account, Value counts);

/* The latest days on which anything happened, newest first. */
Status meter_days(Call *call, int64_t count, Value *days);
Status meter_spent_today(Call *call, const char *account, int64_t *cost);

extern const Schema METER_DAY_FIELDS[];
