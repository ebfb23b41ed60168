/* Serves a folder of static files from memory. A request's path is only ever a key into that snapshot, so it
 * cannot reach another file, and the loop never waits for the disk. */
#pragma once

#include "net/http.h"

/* `files` lives in `arena`. */
Status site_load(Arena *arena, const char *folder, Value *files);
/* Returns false, without answering, when there is no such file. */
bool site_serve(Value files, HttpRequest *request);
