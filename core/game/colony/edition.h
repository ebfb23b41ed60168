/* What the config's second edition added, and how a site that has none of it comes by it.
 *
 * An upgrade leaves an edited config/colony.lua as it is. Such a file states no `edition`, and so is known to lack the
 * newer kinds rather than to have removed them. */
#pragma once

#include "kernel/host.h"

/* `section` is a key of the config, such as "buildings". */
bool edition_added(const char *section, const char *id);
/* The config, with each newer kind that it lacks. One that needs something which the site has removed is left out. */
Value edition_complete(Call *call, Value config);
