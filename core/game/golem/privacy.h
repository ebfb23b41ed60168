/* What the golem system erases when an account is deleted, and adds to a player's data download. */
#pragma once

#include "kernel/host.h"

Status golem_forget_player(Call *call);
Status golem_export_player(Call *call);
