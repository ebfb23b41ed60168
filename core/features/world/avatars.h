/* Where connected players stand. None of this is stored or simulated: only what they achieve there is. */
#pragma once

#include "features/world/rooms.h"
#include "features/world/stride.h"

extern const System AVATARS_SYSTEM;

typedef struct Avatar {
    char player[ID_SIZE];
    char *name;
    Room *room;    /* NULL between rooms */
    Course course; /* read it with avatar_place */
    int64_t epoch; /* goes up each time that the server moves it */
    Bucket allowance;
    Bucket effort;       /* for the room's own cooldowns */
    bool moved, arrived; /* since the last broadcast */
    LIST_ENTRY(Avatar) link;
} Avatar;

#define EACH_AVATAR(avatar, room)                                                                                      \
    for (Avatar *avatar = LIST_FIRST(&(room)->avatars); avatar; avatar = LIST_NEXT(avatar, link))

/* NULL unless they are in a room. */
Avatar *avatar_of(const Host *host, const char *player);
/* The caller's avatar, in a room of this kind, or of any for NULL. Refuses with `not_in_room`. */
Status avatar_require(Call *call, const RoomKind *kind, Avatar **avatar);
/* Puts `call->player` there, out of any other room. */
Status avatar_enter(Call *call, Room *room, Point at);
/* Takes `call->player` out of their room, if they are in one. */
Status avatar_leave(Call *call);
Point avatar_place(const Host *host, const Avatar *avatar);
/* Takes a client's report from the arguments `x`, `y` and perhaps `epoch`, `vx` and `vy`. One with an old epoch is
 * ignored, and one that is too fast is corrected. */
Status avatar_walk(Call *call, Avatar *avatar, double tiles_per_second, double room_size);
/* Refuses with `too_far`. */
Status avatar_reach(Call *call, const Avatar *avatar, int64_t x, int64_t y, int64_t width, int64_t height);

/* As call_send, to everyone in the room. */
Status room_broadcast(Call *call, const Room *room, const char *event, Value data);
