/* A player's data download: what each system's `export_player` hook and each mod's gm.export say about them. */
#pragma once

#include "kernel/host.h"

/* A hook puts no more than this in one list, newest first, since the loop waits while a download is made. */
enum { EXPORT_MAX_ROWS = 10000 };

extern const System EXPORT_SYSTEM;
