/* What can be wrong with the folder of backups before any is made. */
#pragma once

#include "kernel/host.h"

/* Refuses to begin an empty world beside the backups of a lost one. */
Status backups_check_store_is_there(Call *call);
void backups_examine(Doctor *doctor);
