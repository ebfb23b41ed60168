/* The `avatars` event: tells a room where its players have walked. Those who are near hear of each move, and the rest
 * only when the walker passes into another cell. */
#pragma once

#include "features/world/avatars.h"

/* `{avatars}` with everyone in the room, for a newcomer. */
Value avatar_news_of_all(Arena *arena, const Host *host, const Room *room);
/* A RoomHooks step. */
int64_t avatar_news_step(Host *host, Room *room, int64_t now_ms);
