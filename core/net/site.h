/* Serves a folder of static files from memory. A request's path is only ever a key into that snapshot, so it
 * cannot reach another file, and the loop never waits for the disk. */
#pragma once

#include "net/http.h"

typedef struct Site Site;

/* `files` maps paths to bytes, which are copied. */
Site *site_new(Value files);
Status site_load(Arena *arena, const char *folder, Site **site);
/* Answers that are on their way are finished. */
void site_free(Site *site);

/* Returns false, without answering, when there is no such file. All who fetch a file share one copy of it. */
bool site_serve(const Site *site, HttpRequest *request);
