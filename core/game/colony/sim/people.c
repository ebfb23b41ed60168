#include "game/colony/sim/people.h"

#include "base/text.h"
#include "game/colony/sim/fit.h"

/* How long something takes, or lasts, at that percentage of the usual rate. */
static int32_t inverse(Value input, const char *rate)
{
    return value_has(input, rate) ? (int32_t)(100 * 100 / value_int(input, rate)) : 100;
}

Nature people_nature(const Colony *colony, Value input)
{
    return (Nature){.walk_time_percent = inverse(input, "walk"),
                    .meal_percent = inverse(input, "appetite"),
                    .skill = rules_building_kind(&colony->rules, value_text(input, "skill")),
                    .skill_time_percent = inverse(input, "work")};
}

Person people_person(Value input)
{
    Person person = {0};
    Value traits = value_get(input, "traits"), appearance = value_get(input, "appearance"),
          parts = value_get(appearance, "parts");
    TEXT_STORE(person.name, value_text(input, "name"));
    for (uint32_t i = 0; i < traits.count; i++)
        TEXT_STORE(person.traits[i], traits.items[i].text);
    if (appearance.type != VALUE_MAP)
        return person;
    TEXT_STORE(person.skin, value_text(appearance, "skin"));
    TEXT_STORE(person.hair, value_text(appearance, "hair"));
    TEXT_STORE(person.clothes, value_text(appearance, "clothes"));
    for (uint32_t i = 0; i < parts.count; i++)
        TEXT_STORE(person.parts[i], parts.items[i].text);
    return person;
}

bool people_have_a_free_bed(const Colony *colony)
{
    return colony_population(colony) < colony_beds(colony);
}

/* They come with a meal in them. Each puts up with hunger for between half and one and a half times the usual. */
void people_move_in(Colony *colony, int32_t id, Nature nature, const Person *person)
{
    int32_t slot = 0;
    while (colony->colonists[slot].id)
        slot++;
    colony->colonists[slot] =
        (Colonist){.id = id,
                   .job = NONE,
                   .pin = NONE,
                   .waiting = NO_JOB,
                   .nature = nature,
                   .patience_percent = 50 + (int32_t)rng_below(&colony->rng, 101),
                   .due = colony->tick + 1,
                   .seen_at = colony->tick,
                   .hungry_at = colony->tick + colony->rules.arrival_meal_ticks + 1,
                   .trip = {.left_at = colony->tick, .stand = colony->ways.door, .workplace = NONE, .node = NONE}};
    colony->people[slot] = *person;
    memset(colony->worn_until[slot], 0, sizeof colony->worn_until[slot]);
    fit_find_quirk(colony, &colony->colonists[slot]);
    colony->recruited++;
    colony_report(colony, (News){NEWS_RECRUITED, slot, .person = id});
}

Status people_recruit(Arena *arena, Colony *colony, Value input)
{
    if (!people_have_a_free_bed(colony))
        return refusal(arena, "no_bed", "There is no free bed. Build a house.");
    Person person = people_person(input);
    people_move_in(colony, (int32_t)++colony->newcomers, people_nature(colony, input), &person);
    return OK;
}
