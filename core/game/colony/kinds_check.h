/* The checks of the colony's config and kinds that no schema can make. */
#pragma once

#include "kernel/host.h"

/* Reports whatever names something that does not exist, or does not fit together. */
void kinds_check(Call *call);
