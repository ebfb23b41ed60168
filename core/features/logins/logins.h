/* Logins: tokens, and the cookie that carries one. Only a hash of each token is stored. */
#pragma once

#include "kernel/host.h"

#define LOGIN_LIFETIME_MS (30 * DAY_MS)

extern const System LOGINS_SYSTEM;

typedef struct Login {
    const char *id;
    const char *player;    /* NULL when the request has no valid token */
    const char *ended_for; /* or else whose it was, if all of their logins have been ended since */
    bool by_bearer;        /* it came in a header, which no browser adds by itself for another site's page */
} Login;

Status login_create(Call *call, const char *player, const char **token);
/* These disconnect whoever is using what they end. */
Status login_end(Call *call, Login login);
/* `reason` is one of the LOGOUT_ codes. */
Status login_end_all(Call *call, const char *player, const char *reason);

/* From the bearer token, or from the cookie if that is not one of ours. Not for use inside a transaction. */
Login login_of(Arena *arena, Host *host, HttpRequest *request);
/* The value for Set-Cookie. An empty token clears it. */
const char *login_cookie(Arena *arena, const Host *host, HttpRequest *request, const char *token);

/* Where a login is connected from, or NULL. It is kept in memory alone, and only while the connection lasts. */
Status login_address(Call *call, const char *login, const char **address);
/* NULL forgets it. */
void login_set_address(Host *host, const char *login, const char *address);
