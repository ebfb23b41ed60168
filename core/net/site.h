/* Serves static files. A request's path is only ever a key into the files that were there at the start, so it cannot
 * reach another. */
#pragma once

#include "net/http.h"

typedef struct Site Site;

/* `files` maps paths to bytes, which are copied. */
Site *site_new(Value files);
/* Copies the files too, so that it never waits for the disk or serves half of an update. Each is kept compressed until
 * it is first asked for, which most of the manual never is. */
Status site_load(Arena *arena, const char *folder, Site **site);
/* Answers that are on their way are finished. */
void site_free(Site *site);

/* Returns false, without answering, when there is no such file. All who fetch a file share one copy of it. */
bool site_serve(Site *site, HttpRequest *request);
