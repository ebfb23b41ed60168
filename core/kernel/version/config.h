/* Config: one Lua table for each system or mod, with --set laid over it, checked against a schema. */
#pragma once

#include "kernel/version/datafile.h"

/* The kind of definition that config_folder leaves for each "folder/". Its data is `{shipped}`: whether those stand in.
 */
#define CONFIG_XML_FOLDER "XML folder"

/* Reads the config called `name`, such as "server" or "mods.fishing", for version_config to give. After a problem
 * it returns false, and that config holds the defaults. */
bool config_load(Call *call, const char *name, const Schema *schema);
/* "file:line" of one of its keys, for a check that no schema can make. */
const char *config_where(Call *call, const char *name, const char *key);
/* The XML files in a folder of config/, as a map from "folder/name.xml" to bytes that last as long as the version.
 * They are one whole, so the shipped ones stand in only if there are none. */
Value config_folder(Call *call, const char *folder);
/* Reports files and overrides that nothing has read. */
void config_check_unused(Call *call);
