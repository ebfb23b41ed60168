/* Brings config/enchant/ and config/vip/ into a version, and shows them to mods. */
#pragma once

#include "game/enchant/rules/odds.h"
#include "kernel/host.h"

extern const Function SCROLL_FUNCTIONS[];

/* NULL only in a version that has problems, or with the system off. */
const OddsTable *scrolls_table(const Version *version);
/* A Scroll in Lua, with its attributes and rows as they are written. */
Value scroll_view(Arena *arena, const Scroll *scroll);
/* Names the content of the file that it is in. */
const char *scroll_stamp(Arena *arena, const Scroll *scroll);

/* Reads the files, and defines each scroll as an item. */
void scrolls_configure(Call *call);
/* The checks that need all the gear, mods' too. */
void scrolls_link(Call *call);
