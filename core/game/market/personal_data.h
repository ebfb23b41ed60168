/* What the market keeps about each player: for their download, and to erase their name when they delete their account.
 * Outcomes are never deleted, so the name is replaced in each, here and by a FORGET on the exchange and other homes. */
#pragma once

#include "game/market/protocol/home.h"
#include "kernel/host.h"

#define PERSONAL_DATA_INDEX_TIMER "market.index"
#define PERSONAL_DATA_ERASE_TIMER "market.erase"
#define PERSONAL_DATA_REDELETE_TIMER "market.redelete"

extern const Table PLAYER_OUTCOMES; /* player/number in the journal → token */
extern const Table PLAYER_INDEXED;  /* "" → how much of the journal is in that */

/* The journal has grown by this outcome. `home` is from goods_home. */
Status personal_data_note(Home *home, const Outcome *outcome, int64_t number);

/* The three timers' handlers. Call the first also at start-up, for a journal that an earlier release left. */
Status personal_data_index(Call *call);
Status personal_data_erase(Call *call);
Status personal_data_redelete(Call *call);

/* A FORGET of one of this server's players has been heard. A backup may have brought their account back. */
Status personal_data_keep_deleted(Call *call, const char *player);

/* The system's hooks. The first refuses with `still_trading`. */
Status personal_data_forget(Call *call);
Status personal_data_export(Call *call);
