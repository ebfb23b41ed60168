/* Mods' images and sounds, and the routes that serve those and the models. */
#pragma once

#include "kernel/system.h"

/* Kinds of definition. Each has its address as its data, or null if the file has gone. */
#define IMAGE "image"
#define SOUND "sound"

extern const System ASSETS_SYSTEM;
