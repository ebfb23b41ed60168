/* One round of the schedule, or of `backup.now`: see state.h. */
#pragma once

#include "features/backups/state.h"

/* It may be called within a commit. `ticket` is settled at its end, and may be NULL. */
void round_begin(Host *host, const char *ticket);
/* Takes the steps that it can. */
void round_advance(Host *host);
/* The copier has finished a job that the round gave it. */
void round_note_job(Host *host);
/* Ends it at once, as interrupted. */
void round_cancel(Host *host);
