/* A home's half of the leaderboards. Its own scores are the truth, and it sends the exchange whichever that lacks, so
 * either side can be restored from a backup, and a server can join a shared exchange late. */
#pragma once

#include "kernel/host.h"

extern const Table SCORES;        /* board/player → {score, at_ms, change} */
extern const Table SCORE_CHANGES; /* number → board/player, for the latest change of each score */
extern const Table SCORE_HOME;    /* "" → {id, newest, sent}, where those two are numbers of changes */

/* In place of a mark, before the exchange has told it. */
enum { SCORES_MARK_UNKNOWN = -1 };

/* At start-up: gives this store its id. */
Status scores_open(Call *call);
/* 0 if they have none. */
Status scores_get(Call *call, const char *board, const char *player, int64_t *score);
Status scores_set(Call *call, const char *board, const char *player, int64_t score, bool *changed);

/* `{board: score}` for each that they are on, whether a mod still defines it or not. */
Status scores_of_player(Call *call, const char *player, Value *scores);
/* Takes them off every board. */
Status scores_erase(Call *call, const char *player);

/* For standings_update, when the exchange last had this `mark`. */
Status scores_message(Call *call, int64_t mark, Value *message);
Status scores_differ_from(Call *call, int64_t mark, bool *differ);
