/* Signing up, logging in and logging out, over HTTP. Passwords are hashed with Argon2id on a worker, and only a
 * hash of each token is stored. */
#pragma once

#include "host/host.h"

#define LOGIN_LIFETIME_MS (30 * DAY_MS)

extern const System LOGINS_SYSTEM;

typedef struct Login {
    const char *id;
    const char *player; /* NULL when the request has no valid token */
} Login;

Status login_create(Call *call, const char *player, const char **token);
/* From the bearer token, or else the cookie. Not for use inside a transaction. */
Login login_of(Arena *arena, Host *host, HttpRequest *request);
/* Where that login last opened a WebSocket from, or NULL. */
Status login_address(Call *call, const char *login, const char **address);
