/* A system: everything that one feature adds to the host, declared as data.
 *
 * A game system is one folder with one System in it, and one line in game/systems.c. The host's own features are
 * systems too. Every field may be left out. Lists end in an element without a name, which the macros below add. */
#pragma once

#include "base/schema.h"
#include "base/text.h"
#include "kernel/call_data.h"
#include "net/http.h"
#include "store/audit.h"
#include "store/format.h"

typedef struct Call Call;
typedef struct Doctor Doctor;
typedef struct Host Host;
typedef struct Invocation Invocation;
typedef struct RoomHooks RoomHooks;
typedef struct RoomKind RoomKind;

/* Reads `call->args`, which have been checked, and may set `call->result`. An error undoes all that it did. */
typedef Status (*Handler)(Call *call);

#define ADMIN "admin"
#define MODERATOR "moderator"

typedef struct Command {
    const char *name, *doc;
    Handler run;
    const Schema *args;
    const char *returns; /* for the reference */
    /* Who may run it: by default any player. With a role, players who have it, admins, and the console, for which
     * `call->player` is NULL. */
    const char *role;
    const char *chat; /* as in "/grant player cash": its chat command, and the order of the arguments */
    /* It stores nothing, so it has no `before` hooks or request keys, and is served while the disk is behind.
     * With a role, it only reads: it is left out of the admins' log, and scripts can run it with gm.query. */
    bool transient;
    /* It is transient, and touches nothing that a transaction could undo. When no reply is wanted it runs outside any:
     * `call->tx` and `call->turn` are then NULL. It may refuse, but not fail. */
    bool needs_no_transaction;
    /* Its result is never stored, so a request's key is ignored. */
    bool secret_result;
    /* It adds to an earlier system's command of this name: its `args`, all optional, join that one's, and `run` is
     * called when that one calls command_run_additions. */
    bool adds;
    /* Nobody can send it. It is a later step of other commands, which call command_run_hooks so that mods have
     * a say. */
    bool step;
} Command;

typedef struct Event {
    const char *name, *doc;
    const Schema *fields;
} Event;

typedef struct Listener {
    const char *name; /* of the event, whose data is in `call->args` */
    Handler run;
} Listener;

typedef struct Timer {
    const char *name;
    Handler run;      /* `call->args` is the data that it was scheduled with */
    int64_t every_ms; /* if set, it schedules itself */
    bool carrier;     /* of the outbox */
} Timer;

typedef enum Phase {
    PHASE_ANY,
    PHASE_LOAD,  /* at the top of a mod's files */
    PHASE_READ,  /* in a handler or a screen */
    PHASE_WRITE, /* in a handler */
} Phase;

/* A function of the Lua API. Its arguments arrive in `call->args` by name, and `call->mod` is the caller. */
typedef struct Function {
    const char *name; /* "emit", "ui.text", or for a method "Player:give", whose first parameter is "self" */
    const char *doc;
    Handler run;
    Phase phase;
    const Schema *params;
    const char *returns; /* a LuaLS type */
    CallData data;       /* for a handler that serves several functions */
    /* The kind of Definition that it makes from `(id, options)`, if gm.change and gm.replace may run it again. The
     * definition's data must be those options. */
    const char *defines;
    bool takes_children; /* the list part of a table argument arrives as its `children` */
} Function;

/* A type of object or record in the Lua API, for the stubs and the reference. */
typedef struct Class {
    const char *name, *doc;
    const Schema *fields;
} Class;

enum { ROUTE_BODY_BYTES = 16 * 1024 };

typedef struct Route {
    const char *name; /* the path. One that ends in a slash takes all below it */
    const char *method;
    void (*serve)(Host *host, HttpRequest *request);
    size_t max_body_bytes; /* by default ROUTE_BODY_BYTES, and at most HTTP_MAX_BODY_BYTES */
} Route;

typedef struct Subcommand {
    const char *name; /* one word or two */
    const char *doc;
    Status (*run)(Invocation *invocation);
    const Schema *options;
} Subcommand;

typedef struct System {
    const char *name, *doc;
    const char *const *needs; /* systems without which this one is off too */

    const Command *const *commands; /* these two are lists of lists, so that each file can have its own */
    const Function *const *functions;
    const Event *events;
    const Listener *listeners;
    const Timer *timers;
    const Class *classes;
    const Route *routes;
    const Subcommand *subcommands;
    const RoomKind *const *rooms;
    const RoomHooks *room_hooks;

    const Table *const *tables;
    const Migration *migrations;
    void (*audit)(Audit *audit);

    /* These run while a version is built, perhaps on another thread: `call->host` and `call->tx` are NULL.
     * `configure` gets the checked config/NAME.lua before any mod loads, and `link` runs after the last one. */
    const Schema *config;
    Handler configure, link;
    /* In the transaction that puts a version in force, at start-up and on each reload. */
    Handler adopt;

    size_t state_size; /* zeroed memory that lasts as long as the host: see host_state */
    void (*start)(Host *host);
    /* Once the store is open and migrated: puts the first version in force. An error stops the start. */
    Status (*load)(Arena *arena, Host *host);
    /* Once a version is in force, and before the server listens. It may run the loop. An error stops the start. */
    Status (*prepare)(Arena *arena, Host *host);
    /* Once the server listens. Specs and subcommands, which have a host but no server, never get here. */
    void (*serving)(Host *host);
    /* Stopping has two steps: `drain` finishes work under way, and `stop` only frees. */
    void (*drain)(Host *host);
    void (*stop)(Host *host);
    /* Just before a batch goes to the disk: the time to put what tx_touch promised. */
    Handler before_commit;
    /* A row was written. This is inside a commit, so it may only take note. */
    void (*changed)(Host *host, const char *key);
    /* Between transactions, while a mod that was stopped by force waits for a fresh Lua state. */
    void (*mend)(Host *host);
    /* A player's connection has ended, and the transaction that tells of it is over, even if it failed. Drop what is
     * kept for them in memory. */
    void (*disconnected)(Host *host, const char *player);
    /* A script has failed. This may be inside a transaction, and is not undone with it. */
    void (*show_fault)(Host *host, const char *message);

    /* These add fields to `call->result`: of `catalog.show`, and of `player.show` for `call->player`. */
    Handler catalog, describe_player;
    /* `call->player` has deleted their account, which is nameless by now: erase their name, address and words from all
     * that this system keeps, in slices if it is much. `call->args.name` is the name that it had. That is null when
     * this runs late, for an account that was deleted by an earlier release or while this system was off, so work by
     * id, and expect to run twice. It may refuse, unless it is late. */
    Handler forget_player;
    /* `call->player` is downloading their data: add what this system keeps about them to `call->result`. */
    Handler export_player;
    /* `call->args.code` is from a link that someone without an account has followed. If it is this system's and would
     * let them in, add `to`, the name of what they are invited to, to `call->result`. It may refuse, to say why it
     * would not. */
    Handler describe_invite;
    /* For `gristmill doctor`: tries what this system relies on outside the process. See kernel/subcommand/doctor.h. */
    void (*examine)(Doctor *doctor);
    /* Adds to /metrics: see features/metrics/metrics.h. */
    Handler metrics;
} System;

#define COMMAND_LISTS(...) ((const Command *const[]){__VA_ARGS__, NULL})
#define FUNCTION_LISTS(...) ((const Function *const[]){__VA_ARGS__, NULL})
#define COMMANDS(...) COMMAND_LISTS((const Command[]){__VA_ARGS__, {NULL}})
#define EVENTS(...) ((const Event[]){__VA_ARGS__, {NULL}})
#define LISTENERS(...) ((const Listener[]){__VA_ARGS__, {NULL}})
#define TIMERS(...) ((const Timer[]){__VA_ARGS__, {NULL}})
#define CLASSES(...) ((const Class[]){__VA_ARGS__, {NULL}})
#define FUNCTIONS(...) FUNCTION_LISTS((const Function[]){__VA_ARGS__, {NULL}})
#define ROUTES(...) ((const Route[]){__VA_ARGS__, {NULL}})
#define SUBCOMMANDS(...) ((const Subcommand[]){__VA_ARGS__, {NULL}})
#define TABLES(...) ((const Table *const[]){__VA_ARGS__, NULL})
#define ROOMS(...) ((const RoomKind *const[]){__VA_ARGS__, NULL})

/* Parameters and fields that hold Lua objects. */
#define SELF(class)                                                                                                    \
    {                                                                                                                  \
        "self", SCHEMA_OBJECT, .type_name = (class)                                                                    \
    }
#define OBJECT(name, class, doc)                                                                                       \
    {                                                                                                                  \
        name, SCHEMA_OBJECT, doc, .type_name = (class)                                                                 \
    }
#define CALLBACK(name, signature, doc)                                                                                 \
    {                                                                                                                  \
        name, SCHEMA_FUNCTION, doc, .type_name = (signature)                                                           \
    }

#define EACH_LISTED(Type, item, lists)                                                                                 \
    for (const Type *const *item##_list = (lists); item##_list && *item##_list; item##_list++)                         \
        EACH_NAMED (Type, item, *item##_list)
/* Walks a list of systems that ends in NULL. */
#define EACH_SYSTEM(system, list)                                                                                      \
    for (const System *const *system##_at = (list), *system; (system = *system##_at); system##_at++)
