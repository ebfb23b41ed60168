/* The slow work on the shelf, one job at a time: making a full copy, thinning, and looking at what is there. */
#pragma once

#include "features/backups/background.h"
#include "features/backups/full_copy.h"
#include "features/backups/settings.h"
#include "kernel/host.h"

typedef enum CopierTask { TASK_LOOK, TASK_COPY, TASK_THIN, TASK_SET_ASIDE } CopierTask;

/* What every job ends by finding. */
typedef struct ShelfContents {
    Value copies, loose; /* see shelf.h: this server's copies, and every loose file */
    bool is_apart;
    int64_t changes_from_ms; /* the oldest full copy that the history's segments lead on from, or 0 */
} ShelfContents;

/* Its owner may read it between jobs. */
typedef struct Copier {
    Background background;
    Host *host;
    Callback finished;
    void *data;
    Trigger *watch;
    int64_t store_bytes; /* when the copy began */

    Arena arena;
    CopierTask task;
    BackupSettings settings;
    const char *history, *name;
    FullCopy copy;
    Value registered;
    Status status;
    ShelfContents contents;
} Copier;

/* It calls `finished` from the loop after each job. */
Copier *copier_new(Host *host, Callback finished, void *data);
void copier_free(Copier *copier);

/* Each of these starts a job, so it must have none. */
void copier_look(Copier *copier, const char *history);
void copier_copy(Copier *copier, const char *history, FileKind kind);
/* `name` is a full copy that has passed its audit. `registered` is from register_read. */
void copier_thin(Copier *copier, const char *history, const char *name, Value registered);
void copier_set_aside(Copier *copier, const char *history, const char *name);
/* Ends a copy that is under way, which then fails. */
void copier_give_up(Copier *copier);
