/* The exchange's part of `gristmill doctor`. It writes nothing, and claims no id. */
#pragma once

#include "kernel/subcommand/doctor.h"

void examine_exchange(Doctor *doctor);
