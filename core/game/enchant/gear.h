/* What other systems may ask about a player's gear. */
#pragma once

#include "kernel/call.h"

/* The equipped weapon's attack, with its level. 0 with no weapon, or with the enchant system off. */
Status gear_attack(Call *call, const char *player, int64_t *attack);
