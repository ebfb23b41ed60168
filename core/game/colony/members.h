/* Founding, joining and leaving colonies, and the founder's powers over who belongs. */
#pragma once

#include "kernel/system.h"

extern const Command MEMBER_COMMANDS[];

/* Adds `colonies` to the result, for `call->player`. */
Status members_list(Call *call);
/* The system's `forget_player`, `export_player` and `describe_invite`. */
Status members_forget(Call *call);
Status members_export(Call *call);
Status members_describe_invite(Call *call);
