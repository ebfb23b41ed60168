/* Starts a mod again after it was stopped by force. */
#pragma once

#include "kernel/host.h"

/* Gives each spoiled mod a fresh Lua state. Mods call each other as they load, so the only way to get one as it was
 * then is to load them all from the sources in force, which is done on the worker, and keep that one. The stopped mod
 * is out of service meanwhile. */
void restart_spoiled_mods(Host *host);
