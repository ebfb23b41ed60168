/* The files in a mod's folder that are not Lua: data such as maps and XML, and assets such as models and sounds. */
#pragma once

#include "kernel/version/mods.h"

/* While a version is built: the bytes of one of `mod`'s files, which last as long as the version and have a NUL after
 * them. `path` is from the mod's folder, and may have "." and ".." in it so long as it stays inside. A failure is
 * a script's mistake that says why. Reading a file is what spares it the warning that nothing does. */
Status mod_read(Call *call, const Mod *mod, const char *path, Value *bytes);
/* The path of what the file at `from` calls `relative`, as a map does its tileset. Both results are from the mod's
 * folder. NULL if it leads outside. */
const char *mod_path_beside(Arena *arena, const char *from, const char *relative);
/* The paths, from the mod's folder and sorted, of its files that start with `prefix` and end in `suffix`. */
Value mod_list_files(Arena *arena, const Mod *mod, const char *prefix, const char *suffix);
/* Whether mod_read has given this file. `path` is from scripts/. */
bool mod_file_was_read(const Version *version, const char *path);
