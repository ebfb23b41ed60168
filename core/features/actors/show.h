/* How actors and avatars are shown, beyond where they are. The server checks these settings and passes them on, and
 * acts on only a few: `speed`, `solid`, `hidden`, `offers` and `without`. */
#pragma once

#include "features/looks/looks.h"

enum { ACTOR_MAX_SPEED = 50, SHOWN_MAX_TEXT = 100 };

extern const Schema PROGRESS_FIELDS[], OFFER_FIELDS[], OFFER;
/* What `actor:change` and `player:change_avatar` take. */
extern const Schema ACTOR_CHANGE[], AVATAR_CHANGE[];

// clang-format off
#define CAPTION_FIELD {"caption", SCHEMA_WORDS, "A line under the name.", .max = SHOWN_MAX_TEXT, .optional = true}
#define PROGRESS_FIELD                                                                                                 \
    {"progress", SCHEMA_RECORD, "A bar that fills.", .fields = PROGRESS_FIELDS, .type_name = "Progress",               \
     .optional = true}
#define OFFERS_FIELD                                                                                                   \
    {"offers", SCHEMA_MAP, "For each verb that is named, who may do it to this one.", 0, 32, .of = &OFFER,             \
     .optional = true}

/* Defining a kind and spawning take these too. */
#define ACTOR_CHANGE_FIELDS                                                                                            \
    {"name", SCHEMA_WORDS, "Shown above it.", .max = SHOWN_MAX_TEXT, .optional = true},                                \
    CAPTION_FIELD,                                                                                                     \
    {"name_color", SCHEMA_COLOR, .optional = true},                                                                    \
    {"name_range", SCHEMA_NUMBER, "The name shows only within this many tiles.", 0, 64, .optional = true},             \
    {"figure", FIGURE, .doc = "Its shape, as the name of a look or a model.", .optional = true},                       \
    {"appearance", APPEARANCE, .doc = "Makes it a person.", .optional = true},                                         \
    {"holds", FIGURE, .doc = "In a person's hand.", .optional = true},                                                 \
    {"scale", SCHEMA_NUMBER, "Of its drawing alone.", 0.05, 20, .optional = true},                                     \
    {"lift", SCHEMA_NUMBER, "Tiles above the ground.", -10, 50, .optional = true},                                     \
    {"facing", SCHEMA_NUMBER, "Degrees, while it stands: 0 is towards higher x, and 90 higher y.", -360, 360,          \
     .optional = true},                                                                                                \
    {"speed", SCHEMA_NUMBER, "Tiles a second. By default 2.", 0.05, ACTOR_MAX_SPEED, .optional = true},                \
    {"solid", SCHEMA_BOOL, "`false` lets one that has a `size` be walked over.", .optional = true},                    \
    {"hidden", SCHEMA_BOOL, "No client hears of it, and no verb or projectile reaches it.", .optional = true},         \
    {"shown_to", SCHEMA_RECORD, "Whose clients draw it. It is no secret from the others.", .fields = OFFER_FIELDS,     \
     .type_name = "Audience", .optional = true},                                                                          \
    {"bumps", SCHEMA_BOOL, "Clients walk their avatars round its radius.", .optional = true},                          \
    {"ghostly", SCHEMA_BOOL, "Its look is translucent.", .optional = true},                                            \
    {"animation", SCHEMA_CHOICE, "Played again and again.",                                                            \
     .choices = NAMES("work", "cast", "sit", "spin", "bob", "pose"), .optional = true},                                \
    {"light", SCHEMA_COLOR, "It lights what is round it.", .optional = true},                                          \
    {"bar", SCHEMA_CHOICE, "When its health shows. By default when it is hurt.",                                       \
     .choices = NAMES("always", "hurt", "never", "boss"), .optional = true},                                           \
    {"dot", SCHEMA_COLOR, "Puts it on the minimap.", .optional = true},                                                \
    PROGRESS_FIELD,                                                                                                    \
    {"countdown", SCHEMA_NUMBER, "A time to count down to.", .max = 1.67e10, .optional = true},                        \
    OFFERS_FIELD
// clang-format on

/* The entries of `options` that are among these fields. */
Value show_pick(Arena *arena, const Schema *fields, Value options);
/* Checks that `names` lists only these fields. */
Status show_check_names(Call *call, const Schema *fields, Value names);
/* As a client gets them: words in its language, and times in milliseconds. */
Value show_for_client(Call *call, const char *locale, Value shown);
