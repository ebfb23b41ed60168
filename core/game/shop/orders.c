#include "game/shop/orders.h"

#include "features/items/inventory.h"
#include "game/shop/payment.h"
#include "game/shop/products.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "store/serial.h"

#include <inttypes.h>

const Table ORDERS = {"shop_order", 1};
const Table ORDER_LISTS = {"shop_list", 1};
const Table ORDER_RECEIPTS = {"shop_receipt", 1};
const Table ORDER_PAYMENTS = {"shop_payment", 1};

/* The stages, and then what a paid order can become. */
static const char *const STATES[] = {"opening", "open",     "pending",  "expired", "failed",
                                     "paid",    "refunded", "disputed", NULL};

static const char *hashed(Arena *arena, const char *text)
{
    return id_of(arena, text, strlen(text));
}

static Order unpack(const char *id, Value row)
{
    OrderStage stage = ORDER_OPENING;
    while (stage < ORDER_PAID && !text_equal(STATES[stage], value_text(row, "stage")))
        stage++;
    return (Order){.id = id,
                   .player = value_text(row, "player"),
                   .provider = value_text(row, "provider"),
                   .created_ms = value_int(row, "created_ms"),
                   .product = value_text(row, "product"),
                   .name = value_text(row, "name"),
                   .item = value_text(row, "item"),
                   .currency = value_text(row, "currency"),
                   .count = value_int(row, "count"),
                   .price = value_int(row, "price"),
                   .decimals = value_int(row, "decimals"),
                   .stage = stage,
                   .charged = value_int(row, value_has(row, "charged") ? "charged" : "price"),
                   .url = value_text(row, "url"),
                   .receipt = value_text(row, "receipt"),
                   .payment = value_text(row, "payment"),
                   .live = value_bool(row, "live"),
                   .revoked = value_bool(row, "revoked"),
                   .covered = value_int(row, "covered"),
                   .kept = value_int(row, "kept")};
}

static Status save(Call *call, const Order *order)
{
    return tx_put(
        call->tx, &ORDERS, order->id,
        V_MAP({"player", v_text(order->player)}, {"provider", v_text(order->provider)},
              {"created_ms", v_int(order->created_ms)}, {"product", v_text(order->product)},
              {"name", v_text(order->name)}, {"item", v_text(order->item)}, {"currency", v_text(order->currency)},
              {"count", v_int(order->count)}, {"price", v_int(order->price)}, {"decimals", v_int(order->decimals)},
              {"stage", v_text(STATES[order->stage])}, {"url", v_text(order->stage == ORDER_OPEN ? order->url : NULL)},
              {"receipt", v_text(order->receipt)}, {"payment", v_text(order->payment)}, {"live", v_bool(order->live)},
              {"revoked", v_bool(order->revoked)}, {"covered", v_int(order->covered)}, {"kept", v_int(order->kept)},
              {"charged", v_int(order->charged)}));
}

Order orders_draft(const Version *version, Value product)
{
    return (Order){.product = value_text(product, "id"),
                   .name = value_text(product, "name"),
                   .item = value_text(product, "item"),
                   .currency = value_text(products_config(version), "currency"),
                   .count = value_int(product, "count"),
                   .price = value_int(product, "price"),
                   .decimals = products_decimals(version),
                   .charged = value_int(product, "price")};
}

Status orders_insert(Call *call, const Order *order)
{
    TRY(tx_put(call->tx, &ORDER_LISTS, KEY(call->tx, "%s/%s", order->player, order->id), v_bool(true)));
    return save(call, order);
}

Status orders_create(Call *call, const char *player, Value product, const char *provider, Order *order)
{
    int64_t number;
    TRY(serial_next(call->tx, &ORDERS, &number));
    *order = orders_draft(call->version, product);
    /* The number sorts it. The rest keeps it apart from other servers' orders, and from those that a restore lost. */
    order->id = arena_format(call->arena, "%09" PRId64 "-%.16s", number, call_new_id(call));
    order->player = player;
    order->provider = provider;
    order->created_ms = call->now_ms;
    return orders_insert(call, order);
}

Status orders_load(Call *call, const char *id, Order *order)
{
    Value row = V_NULL;
    if (id && text_is_name(id))
        TRY(tx_get(call->tx, &ORDERS, id, &row));
    *order = row.type == VALUE_NULL ? (Order){NULL} : unpack(id, row);
    return OK;
}

Status orders_by_receipt(Call *call, const char *receipt, Order *order)
{
    Value id, payment = V_NULL;
    TRY(tx_get(call->tx, &ORDER_RECEIPTS, hashed(call->arena, receipt), &id));
    if (id.type == VALUE_NULL)
        TRY(tx_get(call->tx, &ORDER_PAYMENTS, hashed(call->arena, receipt), &payment));
    return orders_load(call, id.type == VALUE_NULL ? value_text(payment, "order") : value_as_text(id), order);
}

Status orders_list(Call *call, const char *player, const char *before, size_t most, Order **orders, size_t *count)
{
    const char *prefix = player ? KEY(call->tx, "%s/", player) : "";
    Scan scan = {player ? &ORDER_LISTS : &ORDERS, prefix, .reverse = true,
                 .key = before ? KEY(call->tx, "%s%s", prefix, before) : NULL};
    *orders = ARENA_ARRAY(call->arena, Order, most);
    for (*count = 0; *count < most && scan_next(call->tx, &scan); ++*count)
        TRY(orders_load(call, scan.key + strlen(prefix), &(*orders)[*count]));
    return scan.status;
}

Status orders_bind_receipt(Call *call, Order *order, const char *receipt)
{
    Order other;
    TRY(orders_by_receipt(call, receipt, &other));
    if (other.id && !text_equal(other.id, order->id))
        return refuse_with(call, "receipt_used", "That receipt belongs to the order {order}.",
                           {"order", v_text(other.id)});
    order->receipt = receipt;
    return tx_put(call->tx, &ORDER_RECEIPTS, hashed(call->arena, receipt), v_text(order->id));
}

Status orders_release_receipt(Call *call, Order *order)
{
    const char *receipt = order->receipt;
    order->receipt = NULL;
    return tx_delete(call->tx, &ORDER_RECEIPTS, hashed(call->arena, receipt));
}

static Status load_payment(Tx *tx, const char *payment, Value *row)
{
    *row = V_NULL;
    return payment ? tx_get(tx, &ORDER_PAYMENTS, hashed(tx->arena, payment), row) : OK;
}

static Status save_payment(Call *call, const char *payment, const char *order, Value facts)
{
    return tx_put(call->tx, &ORDER_PAYMENTS, hashed(call->arena, payment),
                  V_MAP({"order", v_text(order)}, {"facts", facts}));
}

Status orders_load_facts(Call *call, const char *payment, Value *facts)
{
    Value row;
    TRY(load_payment(call->tx, payment, &row));
    *facts = value_get(row, "facts");
    return OK;
}

Status orders_save_facts(Call *call, const char *payment, Value facts)
{
    Value row;
    Order order;
    TRY(load_payment(call->tx, payment, &row));
    TRY(save_payment(call, payment, value_text(row, "order"), facts));
    TRY(orders_load(call, value_text(row, "order"), &order));
    return order.id ? orders_settle(call, &order, order.stage) : OK;
}

Status orders_pay(Call *call, Order *order, const char *payment, int64_t charged)
{
    Value facts;
    order->payment = payment;
    order->charged = charged;
    TRY(orders_load_facts(call, payment, &facts));
    if (payment)
        TRY(save_payment(call, payment, order->id, facts));
    return orders_settle(call, order, ORDER_PAID);
}

static int64_t due(const Order *order, Value facts)
{
    return order->stage == ORDER_PAID && !order->revoked ? payment_covers(facts, order->charged, order->count) : 0;
}

static const char *state_of(const Order *order, Value facts)
{
    if (order->stage != ORDER_PAID)
        return STATES[order->stage];
    if (payment_is_disputed(facts))
        return "disputed";
    return order->revoked || payment_refunded(facts) >= MAX(order->charged, 1) ? "refunded" : "paid";
}

Status orders_view(Call *call, const Order *order, Value *view)
{
    Value facts, player;
    TRY(orders_load_facts(call, order->payment, &facts));
    TRY(player_object(call, order->player, &player));
    *view = value_object(call->arena, "Order",
                         V_MAP({"id", v_text(order->id)}, {"player", player}, {"provider", v_text(order->provider)},
                               {"created_at", time_to_script(order->created_ms)}, {"product", v_text(order->product)},
                               {"name", products_name(call->arena, order->product, v_text(order->name))},
                               {"item", v_text(order->item)}, {"count", v_int(order->count)},
                               {"price", v_int(order->price)}, {"charged", v_int(order->charged)},
                               {"currency", v_text(order->currency)}, {"decimals", v_int(order->decimals)},
                               {"state", v_text(state_of(order, facts))},
                               {"url", v_text(order->stage == ORDER_OPEN ? order->url : NULL)},
                               {"receipt", v_text(order->receipt)}, {"refunded", v_int(payment_refunded(facts))},
                               {"covered", v_int(order->covered)}, {"kept", v_int(order->kept)}));
    return OK;
}

/* What they kept after an earlier refund counts towards what they are due again. */
static Status move_goods(Call *call, Order *order, int64_t change)
{
    order->covered += change;
    if (change > 0) {
        int64_t had = MIN(order->kept, change);
        order->kept -= had;
        return inventory_give(call, order->player, order->item, change - had, "shop");
    }
    int64_t missing = -change;
    TRY(inventory_take_back(call, order->player, order->item, &missing, "shop.refund"));
    order->kept += missing;
    return OK;
}

Status orders_settle(Call *call, Order *order, OrderStage stage)
{
    Value facts, view;
    OrderStage before = order->stage;
    order->stage = MAX(before, stage);
    TRY(orders_load_facts(call, order->payment, &facts));
    int64_t change = due(order, facts) - order->covered;
    if (change)
        TRY(move_goods(call, order, change));
    TRY(save(call, order));
    if (!change && order->stage == before)
        return OK;
    call_log(call, "shop: order %s of player %s is %s: %+" PRId64 " %s, %" PRId64 " kept", order->id, order->player,
             state_of(order, facts), change, order->item, order->kept);
    TRY(orders_view(call, order, &view));
    return call_emit(call, "shop.order_changed",
                     V_MAP({"player", value_get(view, "player")}, {"order", view}, {"change", v_int(change)},
                           {"was", v_text(STATES[before])}));
}

static Status check_order(Audit *audit, const char *id, Value row, void *data)
{
    Tx *tx = audit->tx;
    Order order = unpack(id, row);
    Value payment, holder = V_NULL;
    TRY(load_payment(tx, order.payment, &payment));
    if (order.receipt)
        TRY(tx_get(tx, &ORDER_RECEIPTS, hashed(tx->arena, order.receipt), &holder));
    if ((order.receipt || order.stage == ORDER_PAID) && !text_equal(value_as_text(holder), id))
        return fail(tx->arena, "corrupt", "its receipt does not lead back to it");
    if (order.price < 1 || order.covered != due(&order, value_get(payment, "facts")))
        return fail(tx->arena, "corrupt", "what it has given is not what was paid for");
    return OK;
}

void orders_audit(Audit *audit)
{
    audit_table(audit, &ORDERS, check_order, NULL);
}

const Schema ORDER_FIELDS[] = {
    {"id", SCHEMA_NAME},
    OBJECT("player", "Player", NULL),
    {"provider", SCHEMA_CHOICE, .choices = NAMES(BY_STRIPE, BY_TEST, ADMIN)},
    {"created_at", SCHEMA_NUMBER},
    {"product", SCHEMA_NAME},
    {"name", SCHEMA_WORDS},
    {"item", SCHEMA_NAME},
    {"count", SCHEMA_INT},
    {"price", SCHEMA_INT, "In minor units."},
    {"charged", SCHEMA_INT, "The price, with tax and less discounts once it is paid."},
    {"currency", SCHEMA_NAME},
    {"decimals", SCHEMA_INT},
    {"state", SCHEMA_CHOICE, "`pending` waits for a delayed payment.", .choices = STATES},
    {"url", SCHEMA_TEXT, "Where to pay, while it is open.", .optional = true},
    {"receipt", SCHEMA_TEXT, "With Stripe, the id of its session.", .optional = true},
    {"refunded", SCHEMA_INT, "Of what was charged."},
    {"covered", SCHEMA_INT, "How many of `count` are paid for."},
    {"kept", SCHEMA_INT, "How many more were spent before they could be taken back."},
    {NULL},
};

const Event ORDER_EVENTS[] = {
    {"shop.checkout_asked", "A player has asked to buy something. The order may be one that was open already.",
     FIELDS(OBJECT("player", "Player", NULL), {"order", SCHEMA_NAME, "Its id."})},
    {"shop.order_changed", "An order has moved on, or what it pays for has changed. The player may be offline.",
     FIELDS(OBJECT("player", "Player", NULL), OBJECT("order", "Order", NULL),
            {"change", SCHEMA_INT, "In `covered`: above 0 for a delivery, and below for a refund or a dispute."},
            {"was", SCHEMA_NAME, "The state before, which is `paid` for any that had been."})},
    {NULL},
};
