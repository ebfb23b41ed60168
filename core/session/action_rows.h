/* What a row of the admins' log holds: `{at_ms, by, op, values}`. Players are in it by id (session/mentions.h), so
 * that deleting an account takes its name out of the log. */
#pragma once

#include "kernel/host.h"

/* For the command that `call` is about to run. */
Value action_row_new(Call *call);
/* A row may instead have the admin's `name`, and `args` as JSON with players as they were typed. This brings such a
 * row to the shape above, and says whether it was one. */
Status action_row_upgrade(Call *call, Value *row, bool *changed);
/* Blanks that name where an admin has written it out, as in a reason. True if it was there. */
bool action_row_erase_name(Call *call, Value *row, const char *name);

/* A mention of whoever had this name or id at that time, or DELETED_NAME if their account is gone. */
Status mention_by_former_name(Call *call, const char *name, int64_t at_ms, Value *mention);
