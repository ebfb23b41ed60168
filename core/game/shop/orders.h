/* Orders and their receipts, which are kept for good. orders_settle is the only way that a purchase reaches a player
 * or is taken back, and it goes by the stored facts alone, so it is safe to repeat. */
#pragma once

#include "kernel/host.h"

extern const Table ORDERS;         /* id → an Order */
extern const Table ORDER_LISTS;    /* player/id → true */
extern const Table ORDER_RECEIPTS; /* a hash of the receipt → id */
extern const Table ORDER_PAYMENTS; /* a hash of the provider's id for a payment → {order, facts}: see payment.h */

extern const Schema ORDER_FIELDS[];
extern const Event ORDER_EVENTS[];

/* An order only moves down this list. A late payment is still a payment. */
typedef enum OrderStage {
    ORDER_OPENING,
    ORDER_OPEN,
    ORDER_PENDING,
    ORDER_EXPIRED,
    ORDER_FAILED,
    ORDER_PAID
} OrderStage;

typedef struct Order {
    const char *id, *player, *provider;
    int64_t created_ms;
    /* The terms, as they were when it was made. */
    const char *product, *name, *item, *currency;
    int64_t count, price, decimals;

    OrderStage stage;
    int64_t charged;                     /* the price, with tax and less discounts once it is paid */
    const char *url, *receipt, *payment; /* each NULL until it is known */
    bool live;                           /* its checkout takes real money */
    bool revoked;
    int64_t covered; /* how many the player was due when it was last settled */
    int64_t kept;    /* how many more they had spent before they could be taken back */
} Order;

/* Has a product's terms, and nothing else yet. */
Order orders_draft(const Version *version, Value product);
/* Stores one that has its id, and lists it under its player. */
Status orders_insert(Call *call, const Order *order);
/* Stores a new one. `product` is from products_find. */
Status orders_create(Call *call, const char *player, Value product, const char *provider, Order *order);
/* In both, `order->id` is NULL if there is none. The id of an order's payment, which is what Stripe's dashboard shows,
 * serves as a receipt too. */
Status orders_load(Call *call, const char *id, Order *order);
Status orders_by_receipt(Call *call, const char *receipt, Order *order);
/* A player's, or with NULL everyone's, newest first. `before` is an order's id, or NULL. */
Status orders_list(Call *call, const char *player, const char *before, size_t most, Order **orders, size_t *count);

/* These change `order`, for orders_settle to store. The first refuses with `receipt_used`. */
Status orders_bind_receipt(Call *call, Order *order, const char *receipt);
Status orders_release_receipt(Call *call, Order *order);
/* Moves it on to `stage` if it is not that far, gives or takes back whatever it now should, and stores it. */
Status orders_settle(Call *call, Order *order, OrderStage stage);
/* Settles it as paid. `payment` is what refunds and disputes will name, and is NULL if nothing was charged. */
Status orders_pay(Call *call, Order *order, const char *payment, int64_t charged);

Status orders_load_facts(Call *call, const char *payment, Value *facts);
/* Settles the payment's order too, if that is known. */
Status orders_save_facts(Call *call, const char *payment, Value facts);

/* An Order in Lua. */
Status orders_view(Call *call, const Order *order, Value *view);
void orders_audit(Audit *audit);
