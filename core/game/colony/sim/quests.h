/* What a visitor can ask of a colony, and how far the colony has got with it. */
#pragma once

#include "game/colony/sim/state.h"

/* By QuestType, with NULL for QUEST_CUSTOM. */
extern const char *const QUEST_NAMES[];

typedef struct Range {
    int32_t least, most; /* empty if `most` is less */
} Range;

/* From `{type, target, amount, custom}`, where `custom` says that a mod defines the type. With an unknown target or
 * type, its range is empty. */
Quest quest_read(const Colony *colony, Value given);
const char *quest_type_name(const Quest *quest);
/* Its id, or NULL for the types that have none. */
const char *quest_target(const Colony *colony, const Quest *quest);
/* The amounts that the colony has not reached, and can within a visitor's wait from now. */
Range quest_range(const Colony *colony, const Quest *quest);
/* Makes the present its starting point. */
void quest_begin(const Colony *colony, Quest *quest);
/* It is met once this reaches its amount. */
int32_t quest_progress(const Colony *colony, const Quest *quest);
