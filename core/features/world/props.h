#pragma once

#include "features/world/rooms.h"

Status prop_at(Call *call, Room *room, int64_t x, int64_t y, int64_t width, int64_t height, Value *prop);
