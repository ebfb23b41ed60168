/* `golem economy`: plays typical players through the rules on disk, and charts their pace and their cash. */
#pragma once

#include "kernel/system.h"

extern const Subcommand ECONOMY_TOOLS[];
