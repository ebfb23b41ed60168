#include "game/shop/currency.h"

#include "base/schema.h"
#include "base/text.h"

static bool is_among(const char *code, const char *const *codes)
{
    for (; *codes; codes++)
        if (text_equal(*codes, code))
            return true;
    return false;
}

CurrencyUnits currency_units(const char *code)
{
    if (is_among(code, NAMES("bif", "clp", "djf", "gnf", "jpy", "kmf", "krw", "mga", "pyg", "rwf", "vnd", "vuv", "xaf",
                             "xof", "xpf")))
        return (CurrencyUnits){.decimals = 0, .step = 1};
    if (is_among(code, NAMES("bhd", "jod", "kwd", "omr", "tnd")))
        return (CurrencyUnits){.decimals = 3, .step = 10};
    /* These two have no minor unit, yet Stripe counts them in hundredths. */
    if (is_among(code, NAMES("isk", "ugx")))
        return (CurrencyUnits){.decimals = 2, .step = 100};
    return (CurrencyUnits){.decimals = 2, .step = 1};
}
