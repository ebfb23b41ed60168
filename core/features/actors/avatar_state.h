/* The `avatar.state` event: a player's health, and what scripts have set for their visit. */
#pragma once

#include "features/world/avatars.h"

extern const Function AVATAR_STATE_FUNCTIONS[];

/* Tells the room, and the screens that read it. */
Status avatar_state_changed(Call *call, const Avatar *avatar);
/* Tells a newcomer of everyone's. */
Status avatar_state_introduce(Call *call, const Avatar *comer);
