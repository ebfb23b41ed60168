/* How mods address players: screens with their menu entries and HUD slots, toasts and announcements. */
#pragma once

#include "kernel/system.h"

extern const System INTERFACE_SYSTEM;
