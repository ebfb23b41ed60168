/* The exchange's invariants, from its rows alone: each golem has one unbroken trail, just the open listings are
 * indexed, and each outcome is in the log or the inbox of each of the homes that it concerns. */
#pragma once

#include "game/exchange/snapshot.h"
#include "store/audit.h"

void exchange_audit(Audit *audit, const Snapshot *exchange);
