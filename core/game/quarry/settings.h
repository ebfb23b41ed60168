/* config/quarry.lua, and what clients are told of it. */
#pragma once

#include "kernel/host.h"

extern const Schema QUARRY_CONFIG;

Value quarry_config(const Version *version);
/* One of the keys under `theft`. */
Value quarry_theft_setting(const Version *version, const char *key);
/* Fits SCHEMA_WORDS. */
Value quarry_zone_name(const Call *call, int64_t zone);

Status settings_check(Call *call);
Status settings_catalog(Call *call);
