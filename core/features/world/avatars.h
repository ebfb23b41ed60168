/* Which room each connected player is in, and where they stand there. None of this is simulated, and walking stores
 * nothing: only what they achieve is kept. */
#pragma once

#include "features/world/rooms.h"
#include "features/world/stride.h"
#include "features/world/undo.h"
#include "features/world/view.h"
#include "session/session.h"

extern const System AVATARS_SYSTEM;

/* What lasts until they leave the room. A change to it is undone with its transaction. */
typedef struct Visit {
    uint64_t number;            /* no other visit has it */
    uint64_t batch;             /* once this is durable, their client has been told of the room */
    int64_t health, max_health; /* both 0 where they have none */
    double speed;               /* in place of the room's, unless it is 0 */
} Visit;

typedef struct Avatar {
    char player[ID_SIZE];
    char *name;
    Session *session;
    struct Viewer *viewer; /* NULL until actors first need it */
    Room *room;            /* NULL between rooms */
    Course course;         /* read it with avatar_place */
    int64_t epoch;         /* goes up each time that the server moves it */
    uint64_t leap;         /* from `host->turns`: when it was last put somewhere, rather than walking there */
    Bucket allowance;
    Visit visit;
    Packed shown; /* what scripts have set for this visit: see features/actors/show.h */
    /* These are avatar_news.c's. */
    bool moved, arrived;
    Cell told_cell;
    View view;
    LIST_ENTRY(Avatar) link;
} Avatar;

/* In the order in which they came. */
#define EACH_AVATAR(avatar, room)                                                                                      \
    for (Avatar *avatar = LIST_FIRST(&(room)->avatars); avatar; avatar = LIST_NEXT(avatar, link))

static inline bool avatar_is_down(const Avatar *avatar)
{
    return avatar->visit.max_health && !avatar->visit.health;
}

/* NULL unless they are in a room. */
Avatar *avatar_of(const Host *host, const char *player);
/* The caller's avatar, in a room of this kind, or of any for NULL. Refuses with `not_in_room`. */
Status avatar_require(Call *call, const RoomKind *kind, Avatar **avatar);
/* That of the Player whom a script has passed as `self`, or NULL. */
Status avatar_argument(Call *call, Avatar **avatar);
/* Puts `call->player` there, out of any other room. Refused unless they are connected. */
Status avatar_enter(Call *call, Room *room, Point at);
/* Takes `call->player` out of their room, if they are in one, on their way to another or for a reason that they are
 * told in some other way. */
Status avatar_leave(Call *call);
/* Takes them out into no room, and tells their client. */
Status avatar_dismiss(Call *call, const Avatar *avatar);
Point avatar_place(const Host *host, const Avatar *avatar);
/* Moves it within its room by the server's will. */
Status avatar_put(Call *call, Avatar *avatar, Point at);
/* Moves whoever stands in something solid, or beyond the edge, to the nearest open ground. */
Status avatars_unstick(Call *call, const Room *room);
/* Whether messages about the room may overtake others on their way to this player: they have had its map. */
bool avatar_is_settled(const Host *host, const Avatar *avatar);

/* The handler of `KIND.move`. A report with an old epoch is ignored, and one that is too fast or goes through a wall is
 * corrected. */
Status avatar_move(Call *call);
// clang-format off
#define MOVE_FIELDS(size)                                                                                              \
    {"x", SCHEMA_NUMBER, .max = (size)}, {"y", SCHEMA_NUMBER, .max = (size)},                                          \
    {"vx", SCHEMA_NUMBER, "In tiles a second.", -1000, 1000, .optional = true},                                        \
    {"vy", SCHEMA_NUMBER, NULL, -1000, 1000, .optional = true},                                                        \
    {"epoch", SCHEMA_INT, "From the latest `avatar.placed`.", .optional = true}
// clang-format on

/* As call_send, to everyone in the room. */
Status room_broadcast(Call *call, const Room *room, const char *event, Value data);
/* For what can wait a tenth of a second: in a room that is on the move, it goes out with the next step's news. */
Status room_broadcast_with_step(Call *call, const Room *room, const char *event, Value data);
/* To those who have that point in view. If it is one player's doing, it reaches the others in the same way. */
Status room_broadcast_near(Call *call, const Room *room, Point at, const char *event, Value data);
