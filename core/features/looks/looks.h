/* Looks: the shapes of things as data, so that new content needs no client build. */
#pragma once

#include "kernel/host.h"

extern const System LOOKS_SYSTEM;
extern const Schema LOOK_PART, FIGURE_FIELDS[], APPEARANCE_FIELDS[];

#define LOOK SCHEMA_LIST, .min = 1, .max = 128, .of = &LOOK_PART

/* A look, as one thing of its kind is to be drawn. */
#define FIGURE SCHEMA_RECORD, .fields = FIGURE_FIELDS, .type_name = "Figure"

/* How a person is to be drawn. */
#define APPEARANCE SCHEMA_RECORD, .fields = APPEARANCE_FIELDS, .type_name = "Appearance"

/* Says that "GROUP.ID" can be drawn, and gives it a look unless `parts` is null or the admin's config has one. */
Status look_define(Call *call, const char *group, const char *id, Value parts);

/* A secret look is left out of a player's catalog until they are shown something that has it. */

/* While a version is built. */
void look_make_secret(Call *call, const char *name);
/* Call this with whatever is being sent to a player and may hold Figures, at any depth. If one has a secret look that
 * is new to their connection, they are told to fetch the catalog again once the transaction has committed. */
void looks_reveal(Call *call, const char *player, Value shown);
/* For a later system's `catalog` hook: adds a secret look that `call->player` is known to have seen. */
void looks_add_seen(Call *call, const char *name);
