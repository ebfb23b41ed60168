/* What is kept of a model's work for each colony: its latest prompt, and the visitors that it has written ahead. */
#pragma once

#include "kernel/host.h"

/* The system's `forget_player` and `export_player`. */
Status traces_forget(Call *call);
Status traces_export(Call *call);

#define TRACES_FORGET_TIMER "visitor.forget_player"
Status traces_go_on_forgetting(Call *call);
