/* config/quarry.lua, and what clients and scripts are told of it. */
#pragma once

#include "kernel/host.h"

extern const Schema QUARRY_CONFIG;
extern const Function SETTINGS_FUNCTIONS[];

Value quarry_config(const Version *version);
/* Fits SCHEMA_WORDS. */
Value quarry_zone_name(const Call *call, int64_t zone);

Status settings_check(Call *call);
Status settings_catalog(Call *call);
