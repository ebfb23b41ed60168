/* Serves static files. A request's path is only ever a key into the files that were there at the start, so it cannot
 * reach another. */
#pragma once

#include "net/http.h"

typedef struct Site Site;

/* `files` maps paths to bytes, which are copied. */
Site *site_new(Value files);
/* Copies the files too, so that it never waits for the disk or serves half of an update. Those whose paths start with
 * `seldom_used` are only mapped, as the store is. Free `*site` even if this fails. */
Status site_load(Arena *arena, const char *folder, const char *seldom_used, Site **site);
/* Answers that are on their way are finished. */
void site_free(Site *site);

/* Returns false, without answering, when there is no such file. All who fetch a file share one copy of it. */
bool site_serve(const Site *site, HttpRequest *request);
