/* Logins: tokens, and the cookie that carries one. Only a hash of each token is stored. */
#pragma once

#include "kernel/host.h"

#define LOGIN_LIFETIME_MS (30 * DAY_MS)

extern const System LOGINS_SYSTEM;

typedef struct Login {
    const char *id;
    const char *player; /* NULL when the request has no valid token */
} Login;

Status login_create(Call *call, const char *player, const char **token);
/* These disconnect whoever is using what they end. */
Status login_end(Call *call, Login login);
Status login_end_all(Call *call, const char *player);

/* From the bearer token, or else the cookie. Not for use inside a transaction. */
Login login_of(Arena *arena, Host *host, HttpRequest *request);
/* The value for Set-Cookie. An empty token clears it. */
const char *login_cookie(Arena *arena, const Host *host, HttpRequest *request, const char *token);
/* Where that login last opened a WebSocket from, or NULL. */
Status login_address(Call *call, const char *login, const char **address);
