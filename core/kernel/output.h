/* Sends batches to the disk, and holds back whatever must not leave the process until they are there. */
#pragma once

#include "kernel/host.h"

/* Past this, commands that could write get `busy`. */
enum { OUTPUT_MAX_PENDING_BYTES = 32 << 20 };

/* `durable` is false if the disk has failed: then let nothing out, and only clean up. */
typedef void (*Release)(void *data, bool durable);

/* Calls `release`, from the loop and in order, once everything written so far is durable. */
void output_hold(Host *host, Release release, void *data);
/* Whether everything written so far is durable. */
bool output_is_clear(const Host *host);
bool output_is_behind(const Host *host);

/* There may be writes to commit. */
void output_wake(Host *host);
/* Blocks until everything is durable and released: for starting, stopping and tests. */
void output_flush(Host *host);

void output_start(Host *host);
void output_stop(Host *host);
