/* The fuzz target for maps. An input is a .tmx file and then, after a form feed, whatever other file it names. */
#pragma once

#include "kernel/host.h"

Status sow_maps(Call *call);
Status run_map(Call *call);
