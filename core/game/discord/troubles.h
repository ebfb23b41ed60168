/* Why posts are not getting through, for each channel and for the server as a whole. Kept until one does. */
#pragma once

#include "kernel/host.h"

/* In place of a channel. */
#define WHOLE_SERVER "*"

extern const Table DISCORD_TROUBLES; /* channel → {cause, reason} */
extern const Schema TROUBLE_FIELDS[];

/* Logs it, and for a channel emits `discord.refused`, unless it is the trouble that was known. */
Status troubles_note(Call *call, const char *channel, const char *cause, const char *reason);
Status troubles_clear(Call *call, const char *channel);
/* As TROUBLE_FIELDS, or null. */
Status troubles_find(Tx *tx, const char *channel, Value *trouble);
/* The first 50. */
Status troubles_list(Tx *tx, Value *troubles);
