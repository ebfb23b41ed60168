/* Makes widgets, and turns a tree of them into what a client is sent. */
#pragma once

#include "kernel/host.h"

enum { VIEW_MAX_BYTES = 512 * 1024 };

extern const System WIDGETS_SYSTEM;

/* The handler of every `gm.ui` function. */
Status widget_build(Call *call);
/* Checks the tree that `screen` returned, since a script can alter a widget after making it, and translates it. */
Status view_finish(Call *call, const Definition *screen, Value *tree);
