/* Finds what is to be imported, in a file or a folder, and hands it to its reader. */
#pragma once

#include "game/enchant/import/foreign.h"
#include "game/enchant/xml/dialects.h"

/* Refuses unless there is exactly one server's curve there, and it can be read. */
Status import_read(Import *import, const char *path, Dialect *dialect);
/* The same for one file that has been read. */
Status import_read_bytes(Import *import, const char *path, Value bytes, Dialect *dialect);
