/* The shop's config: what it sells, and who takes the money. */
#pragma once

#include "kernel/host.h"

#define BY_STRIPE "stripe"
#define BY_TEST "test"

extern const Schema SHOP_CONFIG;

Value products_config(const Version *version);
/* BY_STRIPE, BY_TEST, or NULL when the shop is off. */
const char *products_provider(const Version *version);
int64_t products_decimals(const Version *version);
/* Its row of the config, or null. */
Value products_lookup(const Version *version, const char *id);
/* The same, refusing with `unknown_product`. */
Status products_find(Call *call, const char *id, Value *product);
/* Whether the provider can charge its price, and its item is defined. */
bool products_can_sell(const Version *version, Value product);
/* Fits SCHEMA_WORDS. */
Value products_name(Arena *arena, const char *id, Value name);
/* With no slash at the end. */
const char *products_stripe_url(Arena *arena, const Version *version);
/* Where players reach the game, with a slash at the end. */
const char *products_return_url(Arena *arena, const Version *version);

Status products_link(Call *call);
