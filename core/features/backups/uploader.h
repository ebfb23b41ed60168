/* Keeps the bucket a second behind the folder, from a thread. The folder is its only queue, so a bucket that is slow or
 * out of reach costs nothing, and is caught up from there. */
#pragma once

#include "features/backups/log_queue.h"

typedef struct Uploader Uploader;

/* It calls `changed` from the loop after each job. */
Uploader *uploader_new(Host *host, LogQueue *queue, Callback changed, void *data);
void uploader_free(Uploader *uploader);
Background *uploader_background(Uploader *uploader);

/* After any change to the queue or the config. With `at_once`, it skips the pause between uploads. */
void uploader_wake(Uploader *uploader, bool at_once);
/* That full copy has passed its audit, so what it outdates may go from the bucket too. */
void uploader_note_proven(Uploader *uploader, const char *name);
/* Makes a request that is under way fail, within a second. */
void uploader_cancel(Uploader *uploader);

const Trouble *uploader_trouble(const Uploader *uploader);
/* Monotonic: when the oldest write that cannot be restored from the bucket was made, or 0 if there is none. */
int64_t uploader_behind_since_ms(const Uploader *uploader);
/* Whether the bucket has been level with the folder in this run. */
bool uploader_has_caught_up(const Uploader *uploader);
