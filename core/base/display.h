/* Lays any value out for a terminal: a map as labelled lines, and a list of flat maps as a table. */
#pragma once

#include "base/text.h"
#include "base/value.h"

void display(Buffer *out, Value value);
