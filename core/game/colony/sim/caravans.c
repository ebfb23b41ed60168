#include "game/colony/sim/caravans.h"

#include "game/colony/sim/stock.h"

const Building *caravans_market(const Colony *colony)
{
    EACH_BUILDING (const Building, building, colony)
        if (kind_of(colony, building)->trades)
            return building;
    return NULL;
}

const CaravanKind *caravans_kind(const Colony *colony, int32_t ahead)
{
    const Rules *rules = colony->rules;
    if (!rules->caravan_kind_count || rules_coin(rules) == NONE)
        return NULL;
    return &rules->caravans[MAX(colony->trade.caravans + ahead, 0) % rules->caravan_kind_count];
}

const CaravanKind *caravans_here(const Colony *colony)
{
    return colony->trade.leaves_at && caravans_market(colony) ? caravans_kind(colony, -1) : NULL;
}

int64_t caravans_usual_price(const Colony *colony, int32_t resource)
{
    const ResourceKind *kind = &colony->rules->resources[resource];
    return colony->winter ? (int64_t)kind->price * kind->winter_price_percent / 100 : kind->price;
}

static int64_t depth_of(const Colony *colony, int32_t resource)
{
    int32_t own = colony->rules->resources[resource].depth;
    return own ? own : MAX(colony->rules->trade_depth, 1);
}

static int64_t selling_price(const Colony *colony, int32_t resource, int64_t glut)
{
    int64_t depth = depth_of(colony, resource);
    return caravans_usual_price(colony, resource) * depth / (depth + MAX(glut, 0));
}

static int64_t buying_price(const Colony *colony, int32_t resource, int64_t glut)
{
    const ResourceKind *kind = &colony->rules->resources[resource];
    int64_t depth = depth_of(colony, resource),
            best = (int64_t)kind->price * MAX(kind->winter_price_percent, 100) / 100;
    int64_t asked = caravans_usual_price(colony, resource) * colony->rules->markup_percent / 100;
    return MAX(MIN(asked * (depth + MAX(-glut, 0)) / depth, MAX_STOCK), best + 1);
}

/* For one lot, which is bought if `way` is 1 and sold if it is -1. */
static int64_t price_of(const Colony *colony, int32_t resource, int64_t glut, int32_t way)
{
    return way > 0 ? buying_price(colony, resource, glut) : selling_price(colony, resource, glut);
}

static int32_t glut_after(const Colony *colony, int32_t resource, int64_t glut, int64_t lots)
{
    return (int32_t)MAX(MIN(glut - lots * colony->rules->resources[resource].price, MAX_STOCK), -MAX_STOCK);
}

static int32_t recovered(const Colony *colony, int32_t glut)
{
    return (int32_t)((int64_t)glut * MAX(100 - colony->rules->recovery_percent, 0) / 100);
}

int64_t caravans_quote(const Colony *colony, int32_t resource, int32_t lots)
{
    int32_t glut = colony->trade.glut[resource], way = lots > 0 ? 1 : -1;
    int64_t gold = 0;
    glut = colony->trade.leaves_at ? glut : recovered(colony, glut);
    for (int32_t lot = 0; lot != lots; lot += way)
        gold += price_of(colony, resource, glut_after(colony, resource, glut, lot), way);
    return gold;
}

/* The colony has the goods, the gold and the room. */
static void exchange(Colony *colony, int32_t resource, int32_t lots, int64_t gold)
{
    colony->resources[resource].stock += lots * colony->rules->trade_lot;
    colony->resources[rules_coin(colony->rules)].stock += (int32_t)(lots > 0 ? -gold : gold);
    colony->trade.glut[resource] = glut_after(colony, resource, colony->trade.glut[resource], lots);
    colony->trade.earned += lots > 0 ? 0 : gold;
}

/* Without limits of their own, orders sell down to half of the usual price, and buy up to twice the usual asking. */
static void follow_order(Colony *colony, int32_t resource, int32_t way)
{
    const StandingOrder *order = &colony->trade.orders[resource];
    const int32_t *stock = &colony->resources[resource].stock, lot = colony->rules->trade_lot;
    int64_t least = order->least_price ? order->least_price : MAX(caravans_usual_price(colony, resource) / 2, 1),
            most = order->most_price ? order->most_price : 2 * buying_price(colony, resource, 0),
            purse = colony->resources[rules_coin(colony->rules)].stock, gold = 0, left = *stock;
    int32_t lots = 0;
    for (; abs(lots) < MAX_LOTS; lots += way) {
        int64_t price =
            price_of(colony, resource, glut_after(colony, resource, colony->trade.glut[resource], lots), way);
        bool suits = way > 0
                         ? left < order->buy_below && left + lot <= colony->capacity && price <= MIN(most, purse - gold)
                         : left - lot >= order->sell_above && price >= least && purse + gold + price <= MAX_STOCK;
        if (!suits)
            break;
        gold += price;
        left += (int64_t)way * lot;
    }
    exchange(colony, resource, lots, gold);
    colony->dealings.gained[resource] += lots * lot;
    *(way > 0 ? &colony->dealings.spent : &colony->dealings.earned) += gold;
}

/* Sales come first, to pay for the purchases. */
static void follow_orders(Colony *colony, NewsType type)
{
    const CaravanKind *caravan = caravans_here(colony);
    colony->dealings = (Dealings){0};
    if (!caravan)
        return;
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (colony->trade.orders[i].sells && caravan->buys >> i & 1)
            follow_order(colony, i, -1);
    for (int32_t i = 0; i < colony->rules->resource_count; i++)
        if (colony->trade.orders[i].buys && caravan->sells >> i & 1)
            follow_order(colony, i, 1);
    colony_report(colony, (News){type, (int32_t)(caravan - colony->rules->caravans)});
}

static void arrive(Colony *colony)
{
    Trade *trade = &colony->trade;
    trade->caravans++;
    trade->leaves_at = colony->tick + MAX(colony->rules->caravan_stay_ticks, 1);
    trade->arrives_at = MAX(colony->tick + colony->rules->caravan_every_ticks, trade->leaves_at + 1);
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        trade->glut[i] = recovered(colony, trade->glut[i]);
    follow_orders(colony, NEWS_CARAVAN_CAME);
}

/* An arrival that has been planned stands, so pulling the market down and building it again brings nobody sooner. */
void caravans_review(Colony *colony)
{
    Trade *trade = &colony->trade;
    if (trade->leaves_at && colony->tick >= trade->leaves_at) {
        follow_orders(colony, NEWS_CARAVAN_LEFT);
        trade->leaves_at = 0;
    }
    if (trade->arrives_at > colony->tick)
        return;
    if (!caravans_kind(colony, 0) || !caravans_market(colony))
        trade->arrives_at = 0;
    else if (!trade->arrives_at)
        trade->arrives_at = colony->tick + MAX(colony->rules->first_caravan_ticks, 1);
    else
        arrive(colony);
}

int64_t caravans_due(const Colony *colony)
{
    const Trade *trade = &colony->trade;
    return trade->leaves_at ? trade->leaves_at : trade->arrives_at ? trade->arrives_at : INT64_MAX;
}

static Status refuse_untraded(Arena *arena, const Colony *colony, int32_t resource)
{
    return refusal_with(arena, "not_traded", "The caravan does not deal in {what} that way.",
                        V_MAP({"what", v_text(colony->rules->resources[resource].id)}));
}

/* Refuses as stock_add would, and changes nothing. */
static Status check_stock(Arena *arena, Colony *colony, int32_t resource, int64_t amount)
{
    TRY(stock_add(arena, colony, resource, amount));
    return stock_add(arena, colony, resource, -amount);
}

Status caravans_trade(Arena *arena, Colony *colony, Value input)
{
    const CaravanKind *caravan = caravans_here(colony);
    int32_t resource, lots = (int32_t)value_int(input, "lots");
    TRY(stock_find(arena, colony, input, &resource));
    if (!caravan)
        return refusal(arena, "no_caravan", "No caravan is here.");
    int64_t gold = caravans_quote(colony, resource, lots), amount = (int64_t)lots * colony->rules->trade_lot;
    if (!((lots > 0 ? caravan->sells : caravan->buys) >> resource & 1) || !gold)
        return refuse_untraded(arena, colony, resource);
    if (value_has(input, "gold") && (lots > 0 ? gold > value_int(input, "gold") : gold < value_int(input, "gold")))
        return refusal(arena, "price_moved", "The price has moved. Look again.");
    if (lots > 0 && colony->resources[resource].stock + amount > colony->capacity)
        return stock_refuse_full(arena, colony, resource);
    TRY(check_stock(arena, colony, resource, amount));
    TRY(check_stock(arena, colony, rules_coin(colony->rules), lots > 0 ? -gold : gold));
    exchange(colony, resource, lots, gold);
    return OK;
}

Status caravans_set_order(Arena *arena, Colony *colony, Value input)
{
    int32_t resource;
    TRY(stock_find(arena, colony, input, &resource));
    StandingOrder order = {.sells = value_has(input, "sell_above"),
                           .buys = value_has(input, "buy_below"),
                           .sell_above = (int32_t)value_int(input, "sell_above"),
                           .buy_below = (int32_t)value_int(input, "buy_below"),
                           .least_price = (int32_t)value_int(input, "least_price"),
                           .most_price = (int32_t)value_int(input, "most_price")};
    uint32_t bought = 0, sold = 0;
    for (int32_t i = 0; i < colony->rules->caravan_kind_count; i++) {
        bought |= colony->rules->caravans[i].buys;
        sold |= colony->rules->caravans[i].sells;
    }
    if ((order.sells && !(bought >> resource & 1)) || (order.buys && !(sold >> resource & 1)))
        return refuse_untraded(arena, colony, resource);
    if (order.sells && order.buys && order.buy_below > order.sell_above)
        return refusal(arena, "bad_trade", "That would buy back what it sells.");
    colony->trade.orders[resource] = order;
    return OK;
}
