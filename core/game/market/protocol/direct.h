/* A trade on an embedded exchange, from asking to applying, in one transaction. The exchange decides and the home
 * applies as they do through sync.h, and leave the same rows. But nothing travels, so no intent is stored, nothing is
 * held or escrowed, and a refusal needs no record. */
#pragma once

#include "game/market/protocol/home.h"

/* For a listing, a purchase, a cancel or a removal. `outcome->token` is NULL, with nothing done, if the intent must go
 * by way of pending.h: it is of another kind, or the home has mail to read first. After a refusal, roll back. */
Status direct_trade(Home *home, Intent intent, Outcome *outcome);
