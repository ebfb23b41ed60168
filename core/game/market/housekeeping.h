/* The timers that remove old outcomes: see protocol/trim.h. */
#pragma once

#include "kernel/host.h"

#define TRIM_TIMER "market.trim"
#define TRIM_PROVENANCES_TIMER "market.trim_provenances"

Status housekeeping_trim(Call *call);
Status housekeeping_trim_provenances(Call *call);
