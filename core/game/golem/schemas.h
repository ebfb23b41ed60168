/* The shapes of config/golem.lua, and of what mods add to it. */
#pragma once

#include "kernel/system.h"

extern const Schema GOLEM_CONFIG, SPECIES_FIELDS[], RECIPE_FIELDS[], DROP_EVENT_FIELDS[];

// clang-format off
#define SETTINGS(name, doc, ...) {name, SCHEMA_RECORD, doc, DEFAULT_EMPTY, .fields = FIELDS(__VA_ARGS__)}
#define WHOLE_SETTING(name, doc, least, most, usual) {name, SCHEMA_INT, doc, least, most, DEFAULT_INT(usual)}
#define REAL_SETTING(name, doc, least, most, usual) {name, SCHEMA_NUMBER, doc, least, most, DEFAULT_REAL(usual)}
#define SHARE_SETTING(name, doc, usual) REAL_SETTING(name, doc, 0, 1, usual)
#define TIME_SETTING(name, doc, least, usual) {name, SCHEMA_DURATION, doc, least, 30 * DAY_MS, DEFAULT_TEXT(usual)}
// clang-format on
