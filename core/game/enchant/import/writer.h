/* Writes imported scrolls as files for config/enchant/. Pure. */
#pragma once

#include "game/enchant/import/foreign.h"

/* Gives a map from file names to their text. The well-known scrolls go in files named as the shipped ones, which they
 * are to replace. `source` says what they came from. A scroll with no cap gets rows up to `max_level`. */
Value import_write(Import *import, const char *source, int max_level);
/* The highest level that it reaches on that kind of gear, of those that are written. */
int foreign_last_level(const ForeignScroll *scroll, Kind kind, int max_level);
