/* Checks what a widget names against what exists. The rest of the screen still works, so a mistake here is reported at
 * the widget's line, and does not fail it. */
#pragma once

#include "kernel/host.h"

/* Also marks each field of a form as `required` if its command needs it, so that the client can ask for it. */
void wiring_check(Call *call, Value widget);
