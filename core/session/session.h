/* A player's one live connection, and the ways to send them events. */
#pragma once

#include "kernel/host.h"

enum {
    SESSION_MAX_UNSENT_BYTES = 4 << 20,
    SCRIPT_MAX_PUSHED_BYTES = 256 * 1024,
    LOCALE_SIZE = 16,

    CLOSE_TRY_LATER = 1013,
    CLOSE_TAKEN_OVER = 4001,
    CLOSE_LOGGED_OUT = 4002,
    CLOSE_DISMISSED = 4003,
};

extern const System SESSIONS_SYSTEM;
/* Has no rows. It names, for screens, who is online and where. */
extern const Table PRESENCE;

typedef struct Transport {
    void (*send)(void *data, const char *text, size_t size, Haste haste);
    size_t (*backlog)(void *data);
    void (*close)(void *data, int code, const char *reason);
    void *data;
    bool local; /* from this machine, through no proxy */
} Transport;

/* What each message needs comes first, so that it takes few waits for memory. */
typedef struct Session {
    Host *host;
    struct Avatar *avatar; /* the world's, from their first room on */
    Transport transport;   /* zeroed once that has gone */
    bool live;             /* it is the player's session, and takes requests */
    bool admin;            /* has that role: roles.c keeps this true */
    int closing_code;      /* once call_disconnect has committed. It takes no more requests */
    size_t held_count, held_bytes;
    Bucket requests, refused;
    char player[ID_SIZE], login[ID_SIZE];
    char locale[LOCALE_SIZE + sizeof "@touch"]; /* see controls.h */
    char *name;                                 /* spares reading the account. NULL once that may have another */
    uint64_t number;
    void *connection; /* for whoever opened it */
} Session;

/* None of these four is for use inside a transaction. Opening ends the player's earlier session. */
Session *session_open(Host *host, const char *player, const char *login, Transport transport);
/* The player leaves now, and the transport is closed after the output that is waiting. */
void session_end(Session *session, int code, const char *reason);
/* Ends every session, and admits nobody until this is called with NULL. `reason` lasts, and is at most 120 bytes. */
void sessions_bar(Host *host, const char *reason);
/* The transport has gone. Forget the session. */
void session_release(Session *session);

/* Ends their session, if any, after the transaction. */
void call_disconnect(Call *call, const char *player, int code);
/* Ends those. The loop does this by itself. */
void sessions_sweep(Host *host);

/* NULL when they are not connected. */
Session *session_of(const Host *host, const char *player);
/* Whether they get what --dev gives, such as script errors: only this machine's own connections and admins do. NULL
 * does not. */
bool session_is_developer(const Session *session);

/* Sends once all that has been written so far is durable. This is not undone with a transaction. */
void session_send(Session *session, Value json);
void session_send_event(Session *session, const char *event, Value data);
/* For what depends on nothing stored, and on nothing that is still waiting to be sent: it overtakes that. */
void session_send_at_once(Session *session, Value json);
Value event_encode(Arena *arena, const char *event, Value data);

/* These send when the transaction is durable, to whoever is connected, with `data` in each one's language. */
Status call_send(Call *call, const char *player, const char *event, Value data);
/* `players` is a list of ids, or null for everyone. */
Status call_broadcast(Call *call, Value players, const char *event, Value data);
/* The same, when more is about to be sent to them anyway: this lingers, to go with that. `call->player` still gets it
 * promptly. */
Status call_broadcast_lingering(Call *call, Value players, const char *event, Value data);
