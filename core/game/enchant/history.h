/* The log of attempts, until they are archived (archive.h), and its search. Players are in it by id alone. */
#pragma once

#include "kernel/host.h"

/* Who did what was sent from the command line. */
#define HISTORY_CONSOLE "the console"

extern const Table ATTEMPTS, ATTEMPTS_BY_OWNER;
extern const Command HISTORY_COMMANDS[];
extern const Function HISTORY_FUNCTIONS[];
extern const Schema ATTEMPT_FIELDS[];

/* Logs an attempt by `call->player`. This adds `attempt`, `time`, and who they are, to `entry`. */
Status history_add(Call *call, Value *entry);
/* Reads an attempt's id. Refuses with `unknown_attempt`. */
Status history_number(Call *call, const char *id, int64_t *number);
/* Adds `enchant_attempts` to a player's download. */
Status history_export(Call *call);

/* Whoever is running this command: a Player or null, and for storing a mention (session/mentions.h) or HISTORY_CONSOLE.
 */
Status history_actor(Call *call, Value *admin, Value *stored);
/* Puts their name in its place, in that field of a row that has been read. */
Status history_name_actor(Call *call, Value *row, const char *field);
