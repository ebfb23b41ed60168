/* `colony simulate`: a colony under the config and mods on disk, with no server and nobody playing. */
#pragma once

#include "kernel/setup.h"

Status colony_simulate(Invocation *invocation);
