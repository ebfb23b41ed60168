/* The shapes of what scripts are told of a colony, for the reference and the editor. */
#pragma once

#include "kernel/host.h"

extern const Class COLONY_CLASSES[];
