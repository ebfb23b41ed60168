/* The system of vaults, and what admins do with them: look inside, and give back what a removed mod has left. */
#pragma once

#include "kernel/host.h"

extern const System VAULTS_SYSTEM;
