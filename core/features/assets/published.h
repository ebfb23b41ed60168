/* The files that a version makes public. An address follows from its file's content, so browsers keep it for good, and
 * fetch a shared texture once. Nothing else is served from these paths. */
#pragma once

#include "kernel/host.h"

/* While a version is built. `bytes` must last as long as the version. Gives "/FOLDER/HASH.SUFFIX", where `suffix` is
 * "" or has its dot, and decides the type that is served. */
const char *asset_publish(Call *call, const char *folder, Value bytes, const char *suffix);
/* What a mod's function returns after it has tried to read an asset. The store keeps no assets, so scripts that were
 * restored from it must load without those that are gone. */
Status asset_outcome(Call *call, Status status);

/* `sites` keeps what has been served, until it is forgotten. */
void assets_serve(Host *host, Map *sites, HttpRequest *request);
void assets_forget(Map *sites);
