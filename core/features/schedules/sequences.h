/* Named steps with waits between them. A run is one stored timer, which holds the step to come and the run's data. */
#pragma once

#include "kernel/host.h"

extern const System SEQUENCES_SYSTEM;
