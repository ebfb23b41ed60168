/* Names the files in config/ and scripts/ that someone plainly meant to be read, and that are not. */
#pragma once

#include "kernel/version/version.h"

/* `read` lists the paths below config/ that have been looked for, whether or not they are there. */
void unread_check_config(Call *call, Value read);
void unread_check_scripts(Call *call);
