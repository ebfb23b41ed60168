/* Themes: a room drawn in another way for one player. Nothing is stored, and no rule of any game can see one. */
#pragma once

#include "kernel/host.h"

extern const Schema THEME_FIELDS[];

/* Player:set_theme. */
Status themes_set(Call *call);
