/* A site's scripts/ folder, as the subcommands for mods change it. */
#pragma once

#include "cli/mods/package.h"
#include "kernel/subcommand/invocation.h"

/* Where the folders of mods that were removed or replaced are kept. The server reads no name that starts with a dot. */
#define INSTALLED_REMOVED ".removed"

/* Refuses if the site has no scripts/ of its own, so that the shipped ones would be changed. */
Status installed_check_own_folder(const Invocation *invocation);
/* Refuses a name that no mod can have. `is_new` also refuses that of a part of the server. */
Status installed_check_name(const Invocation *invocation, const char *name, bool is_new);
/* The folder of a mod that is there, whether or not it loads. */
Status installed_find(const Invocation *invocation, const char *name, const char **folder);
/* Moves a mod's folder into INSTALLED_REMOVED, under a name that is free. */
Status installed_set_aside(const Invocation *invocation, const char *name, const char **kept);
/* Makes `files` the mod `name` in one step. `*kept` is where the one before it has gone, or NULL. */
Status installed_put(const Invocation *invocation, const char *name, Value files, const char **kept);
/* What a mod.lua returns when it is run in a sandbox, not yet checked. It is empty if that fails. */
Value installed_read_manifest(const Invocation *invocation, Value source);
