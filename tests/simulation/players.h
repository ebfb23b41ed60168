/* What players do. */
#pragma once

#include "world.h"

/* One of this home's players does something, or finds that they cannot. */
void players_act(Server *server);
/* Everyone gets some cash and a golem. */
void players_begin(World *world);
