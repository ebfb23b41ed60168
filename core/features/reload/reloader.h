/* What this folder's files share: the worker that builds and frees versions, and putting one in force. */
#pragma once

#include "kernel/host.h"

#include <sys/queue.h>

typedef struct Stamps {
    char config[ID_SIZE], scripts[ID_SIZE];
} Stamps;

typedef struct Reloader {
    Worker *worker;
    Trigger *finished, *poll;
    STAILQ_HEAD(, Reload) queue; /* the first is running */
    Stamps tried, polled;
    Arena arena;
    Value problems;
    bool rebuilding;
    uint64_t generation; /* goes up with each version that is put in force */
} Reloader;

Reloader *reloader_of(const Host *host);
/* Takes `version`, unless this returns false: then it has problems. */
bool reloader_put_in_force(Host *host, Version *version);
/* Frees it on the worker, after whatever job may still be reading it. */
void reloader_dispose(Host *host, Version *version);
