#include "game/colony/sim/parts.h"

#include "game/colony/sim/agenda.h"

typedef struct Rulebook {
    Rules rules;
    size_t readers;
    LIST_ENTRY(Rulebook) link;
} Rulebook;

/* What work, as against inputs and the calendar, does to a part. */
typedef enum Use { READS, CHANGES, FILLS } Use;

typedef struct Part {
    void *field; /* the colony's pointer to it */
    size_t bytes, most_bytes;
    Use use;
} Part;

typedef struct Parts {
    Part each[PART_COUNT];
} Parts;

/* As long as any part that is read beyond what it holds. */
static const union {
    Battle battle;
    Guest guests[MAX_GUESTS];
    Wall walls[COLONY_TILES];
    Belt belts[MAX_BELTS];
    Depot depots[MAX_DEPOTS];
    TileSet roads;
    Ground ground;
} BLANK;

#define PART(field, count, most, use)                                                                                  \
    {                                                                                                                  \
        &(field), (size_t)(count) * sizeof *(field), (size_t)(most) * sizeof *(field), use                             \
    }
/* One that is there whole, or else blank. */
#define WHOLE(field, most, use) PART(field, (field) && (const void *)(field) != &BLANK ? (most) : 0, most, use)

static Parts parts_of(Colony *colony)
{
    Ways *ways = &colony->ways;
    return (Parts){{
        PART(colony->colonists, colony->colonist_slots, MAX_COLONISTS, CHANGES),
        PART(colony->worn_until, colony->colonist_slots, MAX_COLONISTS, CHANGES),
        PART(colony->people, colony->person_at[MAX_COLONISTS], MAX_COLONISTS * sizeof(Person), READS),
        PART(colony->nodes, colony->node_count, MAX_NODES, CHANGES),
        PART(colony->buildings, colony->building_slots, MAX_BUILDINGS, CHANGES),
        WHOLE(colony->guests, MAX_GUESTS, READS),
        WHOLE(colony->roads, 1, READS),
        WHOLE(colony->walls, COLONY_TILES, READS),
        WHOLE(colony->belts, MAX_BELTS, CHANGES),
        WHOLE(colony->depots, MAX_DEPOTS, CHANGES),
        WHOLE(colony->battle, 1, READS),
        WHOLE(ways->ground, 1, READS),
        PART(ways->access, colony->building_slots, MAX_BUILDINGS, READS),
        PART(ways->links, colony->building_slots, MAX_BUILDINGS, READS),
        PART(ways->near, ways->near_count, MAX_BUILDINGS * MAX_NEAR_NODES, READS),
        PART(ways->workplaces, ways->workplace_count, MAX_BUILDINGS, READS),
        PART(colony->news, colony->news_count, MAX_NEWS, FILLS),
        PART(colony->staffings, 0, MAX_STAFFINGS, FILLS),
        PART(colony->wheel, 0, WHEEL_TICKS, FILLS),
    }};
}

static void *place_of(const Part *part)
{
    void *place;
    memcpy(&place, part->field, sizeof place);
    return place;
}

static void point_to(const Part *part, const void *place)
{
    memcpy(part->field, &place, sizeof place);
}

static void move_to(const Part *part, void *place)
{
    point_to(part, part->bytes ? memcpy(place, place_of(part), part->bytes) : place);
}

/* The wheel and the staffings are quicker to work out again than to keep. */
static void refill(Colony *colony)
{
    colony->staffing_count = 0;
    agenda_rebuild(colony);
}

void colony_unfold(Arena *arena, Colony *colony)
{
    Parts parts = parts_of(colony);
    for (const Part *part = parts.each; part < parts.each + PART_COUNT; part++)
        move_to(part, arena_alloc(arena, part->most_bytes));
    colony->rules = colony->rules ? (Rules *)arena_copy(arena, colony->rules, sizeof(Rules)) : ARENA_NEW(arena, Rules);
    refill(colony);
}

/* Work can bring the calendar forward, but only to the tick after its own. */
void colony_unfold_until(Arena *arena, Colony *colony, int64_t tick)
{
    if (tick > colony->tick + 1 || colony->calendar_due <= tick) {
        colony_unfold(arena, colony);
        return;
    }
    Parts parts = parts_of(colony);
    for (const Part *part = parts.each; part < parts.each + PART_COUNT; part++) {
        if (part->use == FILLS)
            move_to(part, arena_alloc(arena, part->most_bytes));
        else if (part->use == CHANGES && part->bytes)
            point_to(part, arena_copy(arena, place_of(part), part->bytes));
    }
    refill(colony);
}

Colony *colony_copy(Arena *arena, const Colony *colony)
{
    Colony *copy = (Colony *)arena_copy(arena, colony, sizeof *colony);
    colony_unfold(arena, copy);
    return copy;
}

Colony *colony_new(Arena *arena)
{
    return colony_copy(arena, &(Colony){0});
}

void colony_assign(Colony *colony, const Colony *other)
{
    Colony was = *colony;
    *colony = *other;
    Parts own = parts_of(&was), parts = parts_of(colony);
    for (int i = 0; i < PART_COUNT; i++)
        move_to(&parts.each[i], memset(place_of(&own.each[i]), 0, own.each[i].most_bytes));
    colony->rules = memcpy(was.rules, other->rules, sizeof(Rules));
    refill(colony);
}

static void give_back(Rulebook *rulebook)
{
    if (!rulebook || --rulebook->readers)
        return;
    LIST_REMOVE(rulebook, link);
    free(rulebook);
}

/* Equal rules whose unused bytes differ only cost another copy. */
static Rulebook *borrow(Rulebooks *rulebooks, const Rules *rules)
{
    Rulebook *rulebook = LIST_FIRST(rulebooks);
    while (rulebook && memcmp((const char *)&rulebook->rules, (const char *)rules, sizeof *rules) != 0)
        rulebook = LIST_NEXT(rulebook, link);
    if (!rulebook) {
        rulebook = NEW(Rulebook);
        memcpy(&rulebook->rules, rules, sizeof *rules);
        LIST_INSERT_HEAD(rulebooks, rulebook, link);
    }
    rulebook->readers++;
    return rulebook;
}

static void fold_rules(Colony *colony, Shelf *shelf, Rulebooks *rulebooks)
{
    Rulebook *former = shelf->rulebook;
    if (former && colony->rules == &former->rules)
        return;
    shelf->rulebook = borrow(rulebooks, colony->rules);
    colony->rules = &shelf->rulebook->rules;
    give_back(former);
}

static bool is_blank(const Part *part)
{
    return !part->bytes ||
           (part->bytes <= sizeof BLANK && memcmp(place_of(part), (const char *)&BLANK, part->bytes) == 0);
}

/* One who has gone stays in their seat, for the news of it. */
static void forget_guests(Colony *colony)
{
    EACH_GUEST (const Guest, guest, colony)
        return;
    colony->guests = (Guest *)BLANK.guests;
}

void colony_fold(Colony *colony, Shelf *shelf, Rulebooks *rulebooks)
{
    if (!colony->news_count)
        forget_guests(colony);
    Parts parts = parts_of(colony);
    for (int i = 0; i < PART_COUNT; i++) {
        const Part *part = &parts.each[i];
        if (place_of(part) == shelf->parts[i])
            continue;
        if (is_blank(part)) {
            free(shelf->parts[i]);
            shelf->parts[i] = NULL;
            point_to(part, &BLANK);
        } else {
            shelf->parts[i] = memory_resize(shelf->parts[i], part->bytes);
            move_to(part, shelf->parts[i]);
        }
    }
    fold_rules(colony, shelf, rulebooks);
}

void shelf_free(Shelf *shelf)
{
    for (int i = 0; i < PART_COUNT; i++)
        free(shelf->parts[i]);
    give_back(shelf->rulebook);
    *shelf = (Shelf){0};
}
