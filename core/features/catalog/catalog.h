/* The catalog: all that a client needs to know about the content in force. Each system adds its part. */
#pragma once

#include "kernel/system.h"

extern const System CATALOG_SYSTEM;
