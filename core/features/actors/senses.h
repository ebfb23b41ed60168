/* Notices who has met what since the last step: nearness, touches, zones, projectiles' hits and timers. Each becomes an
 * edge when it begins, and never again while it lasts. */
#pragma once

#include "features/actors/actor.h"

/* A player's, for touches and projectiles. */
#define AVATAR_RADIUS 0.3

/* Returns whether a player is on the move whom something could notice. */
bool senses_step(ActorSet *set, int64_t now_ms);
/* The room hook `walking`. */
void senses_follow_walk(Host *host, Avatar *avatar, Point to);
/* Whether the two are touching, or so nearly that a touch would not have ended. */
bool senses_touching(const Actor *actor, const Avatar *avatar, int64_t now_ms);
/* Queues the timers that are due at this time on the game's clock, and keeps `next_timer_ms` true. */
void senses_check_timers(ActorSet *set, int64_t game_ms);
