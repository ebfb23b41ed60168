/* The events and classes that mods see. */
#pragma once

#include "kernel/system.h"

extern const Event ENCHANT_EVENTS[];
extern const Class ENCHANT_CLASSES[];
