/* Applies outcomes at a home. Cash moves once for each token, and a golem goes where its highest hop says, so the
 * result does not depend on the order in which outcomes come. That is also all that replaying after a restore takes. */
#pragma once

#include "game/market/protocol/home.h"

extern const Table MAIL_HEARD;   /* token → Outcome */
extern const Table MAIL_JOURNAL; /* number → token, in the order heard, from 1 */
extern const Table MAIL_SOLD;    /* player/number → the token of a sale of theirs */

/* The token of a sale that a settlement has made void → whether it has been reversed. */
extern const Table MAIL_VOIDED;

/* `outcome->token` is NULL unless it has been applied. */
Status mail_heard(Tx *tx, const char *token, Outcome *outcome);
/* Erases a player's name from those of these outcomes that have been heard. */
Status mail_erase_name(Tx *tx, const char *player, Value tokens);
/* For one that has not been heard. It becomes this `number` of the journal. Only a purchase that is neither held for
 * nor replayed, as in direct.h, can be refused: with `not_enough`. */
Status mail_apply(Home *home, const Outcome *outcome, int64_t number, bool replaying);
