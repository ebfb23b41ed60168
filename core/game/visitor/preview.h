/* `visitor preview`: the real path from brief to visitor, on a sample town in a store that is thrown away. */
#pragma once

#include "kernel/setup.h"

Status visitor_preview(Invocation *invocation);
