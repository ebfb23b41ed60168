#include "game/colony/trading.h"

#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/sim/caravans.h"
#include "kernel/time/time.h"

enum { CARAVANS_AHEAD = 3 };

static Status trade(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    if (value_has(call->args, "sell") == value_has(call->args, "buy"))
        return refusal(call->arena, "invalid_args", "give either sell or buy");
    const Colony *colony = here.colony;
    int32_t coin = MAX(rules_coin(colony->rules), 0), purse = colony->resources[coin].stock;
    int64_t lots = arg_int(call, "buy") - arg_int(call, "sell");
    TRY(colony_input(call, here.room, "trade",
                     V_MAP({"resource", arg(call, "resource")}, {"lots", v_int(lots)}, {"gold", arg(call, "gold")})));
    TRY(call_return(call, V_MAP({"resource", arg(call, "resource")}, {"amount", v_int(lots * colony->rules->trade_lot)},
                                {"gold", v_int(colony->resources[coin].stock - purse)})));
    return news_tell(call, here.room, "traded", call->result);
}

static Status set_trade(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    TRY(colony_input(call, here.room, "standing_order", call->args));
    bool is_on = value_has(call->args, "sell_above") || value_has(call->args, "buy_below");
    return news_tell(call, here.room, "trade_set", V_MAP({"resource", arg(call, "resource")}, {"on", v_bool(is_on)}));
}

/* The one that is here, or else the next. */
static const CaravanKind *nearest_caravan(const Colony *colony)
{
    return caravans_kind(colony, colony->trade.leaves_at ? -1 : 0);
}

/* Null if that caravan does not deal so. */
static Value quote_of(const Colony *colony, int32_t resource, int32_t lots)
{
    const CaravanKind *caravan = nearest_caravan(colony);
    bool deals = caravan && resource != NONE && (lots > 0 ? caravan->sells : caravan->buys) >> resource & 1;
    return deals ? v_int(caravans_quote(colony, resource, lots)) : V_NULL;
}

static Value given(bool is_set, int64_t amount)
{
    return is_set ? v_int(amount) : V_NULL;
}

static Value list_goods(Call *call, const Colony *colony)
{
    uint32_t bought = 0, sold = 0;
    for (int32_t i = 0; i < colony->rules->caravan_kind_count; i++) {
        bought |= colony->rules->caravans[i].buys;
        sold |= colony->rules->caravans[i].sells;
    }
    Value goods = V_EMPTY_LIST;
    for (int32_t i = 0; i < colony->rules->resource_count; i++) {
        const StandingOrder *order = &colony->trade.orders[i];
        Value row = V_MAP({"id", v_text(colony->rules->resources[i].id)}, {"stock", v_int(colony->resources[i].stock)},
                          {"sell", quote_of(colony, i, -1)}, {"buy", quote_of(colony, i, 1)},
                          {"usual", v_int(caravans_usual_price(colony, i))}, {"can_sell", v_bool(bought >> i & 1)},
                          {"can_buy", v_bool(sold >> i & 1)}, {"sell_above", given(order->sells, order->sell_above)},
                          {"buy_below", given(order->buys, order->buy_below)},
                          {"least_price", given(order->least_price, order->least_price)},
                          {"most_price", given(order->most_price, order->most_price)});
        if ((bought | sold) >> i & 1)
            value_push(call->arena, &goods, value_copy(call->arena, row));
    }
    return goods;
}

static Value list_schedule(Call *call, const Room *room)
{
    const Colony *colony = colony_of(room);
    Value schedule = V_EMPTY_LIST;
    for (int32_t ahead = 0; ahead < CARAVANS_AHEAD && colony->trade.arrives_at && caravans_kind(colony, 0); ahead++) {
        const char *id = caravans_kind(colony, ahead)->id;
        int64_t tick = colony->trade.arrives_at + (int64_t)ahead * colony->rules->caravan_every_ticks;
        Value line = V_MAP({"kind", v_text(id)}, {"name", kinds_words(call, CARAVANS, id, "name")},
                           {"arrives_at", time_to_script(colony_time_ms(room, tick))});
        value_push(call->arena, &schedule, value_copy(call->arena, line));
    }
    return schedule;
}

static Status market(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    const CaravanKind *caravan = caravans_market(colony) ? nearest_caravan(colony) : NULL;
    Value schedule = caravan ? list_schedule(call, room) : V_EMPTY_LIST;
    int32_t coin = rules_coin(colony->rules);
    TRY(call_return(call, V_MAP({"open", v_bool(caravan)}, {"here", v_bool(caravans_here(colony))},
                                {"lot", v_int(colony->rules->trade_lot)},
                                {"gold", v_int(coin == NONE ? 0 : colony->resources[coin].stock)},
                                {"schedule", schedule}, {"goods", list_goods(call, colony)})));
    if (!caravan)
        return OK;
    TRY(call_add(call, "kind", v_text(caravan->id)));
    TRY(call_add(call, "name", kinds_words(call, CARAVANS, caravan->id, "name")));
    TRY(call_add(call, "about", kinds_words(call, CARAVANS, caravan->id, "about")));
    return caravans_here(colony)
               ? call_add(call, "leaves_at", time_to_script(colony_time_ms(room, colony->trade.leaves_at)))
               : call_add(call, "arrives_at", value_get(value_at(schedule, 0), "arrives_at"));
}

static Status quote(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    call->result =
        quote_of(colony, rules_resource(colony->rules, arg_text(call, "resource")), (int32_t)arg_int(call, "lots"));
    return OK;
}

// clang-format off
#define LOTS(name, doc) {name, SCHEMA_INT, doc, 1, MAX_LOTS, .optional = true}
#define AMOUNT(name, doc) {name, SCHEMA_INT, doc, 0, MAX_STOCK, .optional = true}
// clang-format on

const Command TRADING_COMMANDS[] = {
    {"colony.trade", "Sells to the caravan that is here, or buys from it.", trade,
     FIELDS({"resource", SCHEMA_NAME}, LOTS("sell", "How many lots."), LOTS("buy", "In place of `sell`."),
            AMOUNT("gold", "The least to get, or the most to pay.")),
     "`resource`, and the `amount` and `gold` that the colony gained, one of which is negative"},
    {"colony.set_trade",
     "Sets what is done about a resource as each caravan comes and as it goes. With neither amount, nothing is.",
     set_trade,
     FIELDS({"resource", SCHEMA_NAME}, AMOUNT("sell_above", "Sells what the Mill has beyond this."),
            AMOUNT("buy_below", "Buys until the Mill has this."),
            AMOUNT("least_price", "To sell a lot for. Without it, half of the usual."),
            AMOUNT("most_price", "To pay for a lot. Without it, twice what is usually asked."))},
    {NULL},
};

const Function TRADING_FUNCTIONS[] = {
    {"Colony:market", "Its caravans, their prices and its standing orders.", market, PHASE_READ, FIELDS(SELF("Colony")),
     "ColonyMarket"},
    {"Colony:quote",
     "The gold for a trade with the caravan that is here, or else the next; or `nil` if that one does not deal so.",
     quote, PHASE_READ,
     FIELDS(SELF("Colony"), {"resource", SCHEMA_NAME},
            {"lots", SCHEMA_INT, "To buy, or negative to sell.", -MAX_LOTS, MAX_LOTS}),
     "integer?"},
    {NULL},
};
