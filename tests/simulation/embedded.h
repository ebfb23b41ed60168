/* A server's life before it joins the others, on an exchange in its own store. */
#pragma once

#include "world.h"

/* Its players trade for a while, with the audit after each step. It is left ready to upload what they did. */
void embedded_live(Server *server);
/* Trades as the game does there, and requires that the way round by messages would have come to the same. */
Status embedded_ask(Home *home, Intent intent);
