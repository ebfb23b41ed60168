/* What players do. */
#pragma once

#include "world.h"

/* One of this home's players does something, or finds that they cannot. */
void players_act(Server *server);
/* This server's admin settles the first conflict, if there is one, for any of its claims. */
bool players_settle(Server *server);
/* Everyone gets some cash and a golem. */
void players_begin(World *world);
