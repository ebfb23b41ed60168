#include "features/items/price.h"

static Status compare(Call *call, Value shown, int64_t price)
{
    if (shown.type == VALUE_NULL || shown.integer == price)
        return OK;
    return refuse_with(call, "price_changed", "The price has changed to {price}, so nothing was spent.",
                       {"price", v_int(price)});
}

Status price_check(Call *call, int64_t price)
{
    return compare(call, arg(call, "price"), price);
}

static Status lua_check_price(Call *call)
{
    return compare(call, arg(call, "shown"), arg_int(call, "price"));
}

const Function PRICE_FUNCTIONS[] = {
    {.name = "check_price",
     .doc = "Refuses with `price_changed` unless what the player was shown is what they would pay.",
     .run = lua_check_price,
     .phase = PHASE_READ,
     .params =
         FIELDS({"shown", SCHEMA_INT, "From the button's `args`. With `nil`, any price passes.", .optional = true},
                {"price", SCHEMA_INT, "What it costs at this moment."})},
    {NULL},
};
