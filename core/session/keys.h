/* Request keys: the first outcome is stored with the request's own writes, and repeats get that. */
#pragma once

#include "session/request.h"

#define KEY_LIFETIME_MS HOUR_MS

extern const System KEYS_SYSTEM;

/* For a repeat, gives the first outcome, or sets the request's ticket if that is still to come. Refuses with
 * `key_reused` if the first was another request. */
Status key_recall(Call *call, Request *request, Value *outcome);
/* Stores the outcome, or for a deferred request its ticket. */
Status key_remember(Call *call, const Request *request, Value outcome);
/* Stores a deferred request's outcome. */
Status key_settle(Call *call, const char *player, const char *key, Value outcome);
