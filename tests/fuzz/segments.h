/* The fuzz target for the files of a backup. */
#pragma once

#include "kernel/host.h"

Status sow_segments(Call *call);
Status run_segment(Call *call);
