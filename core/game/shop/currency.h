/* How Stripe counts a currency, which is not always as ISO 4217 does. From docs.stripe.com/currencies. */
#pragma once

#include <stdint.h>

typedef struct CurrencyUnits {
    int64_t decimals; /* with 2, an amount of 599 is 5.99 */
    int64_t step;     /* every amount is a multiple of this */
} CurrencyUnits;

/* `code` is in small letters. */
CurrencyUnits currency_units(const char *code);
