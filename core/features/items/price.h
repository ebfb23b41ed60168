/* Makes sure that a player pays the price that they were shown, and no other. */
#pragma once

#include "kernel/host.h"

/* An argument of a command that charges. A button gives it the number on its label. */
// clang-format off
#define SHOWN_PRICE                                                                                                    \
    {"price", SCHEMA_INT, "The price that was shown. Any other is refused with `price_changed`.", .optional = true}
// clang-format on

/* Refuses with `price_changed` if the call has the argument `price`, and it is not this one. */
Status price_check(Call *call, int64_t price);

extern const Function PRICE_FUNCTIONS[];
