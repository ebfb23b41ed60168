#include "game/colony/sim/people.h"

#include "base/text.h"

/* How long something takes, or lasts, at that percentage of the usual rate. */
static int32_t inverse(Value input, const char *rate)
{
    return value_has(input, rate) ? (int32_t)(100 * 100 / value_int(input, rate)) : 100;
}

Nature people_nature(const Colony *colony, Value input)
{
    return (Nature){.walk_time_percent = inverse(input, "walk"),
                    .meal_percent = inverse(input, "appetite"),
                    .skill = rules_building_kind(colony->rules, value_text(input, "skill")),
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

/* A colonist's Person is kept as these texts end to end, each with its NUL. */
static const size_t TEXTS[] = {
    offsetof(Person, name),     offsetof(Person, traits[0]), offsetof(Person, traits[1]), offsetof(Person, traits[2]),
    offsetof(Person, skin),     offsetof(Person, hair),      offsetof(Person, clothes),   offsetof(Person, parts[0]),
    offsetof(Person, parts[1]), offsetof(Person, parts[2]),  offsetof(Person, parts[3]),
};
_Static_assert(COUNT_OF(TEXTS) == 4 + MAX_TRAITS + MAX_PARTS, "each of a Person's texts is listed");

const char *people_name(const Colony *colony, int64_t slot)
{
    return colony->people + colony->person_at[slot];
}

void people_read(const Colony *colony, const Colonist *colonist, Person *person)
{
    const char *text = people_name(colony, colonist - colony->colonists);
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        for (char *field = (char *)person + TEXTS[i]; (*field++ = *text++);)
            continue;
}

void people_write(Colony *colony, int32_t slot, const Person *person)
{
    char texts[sizeof(Person)], *end = texts;
    for (size_t i = 0; i < COUNT_OF(TEXTS); i++)
        end = stpcpy(end, (const char *)person + TEXTS[i]) + 1;
    uint16_t *at = colony->person_at;
    size_t size = (size_t)(end - texts), former_size = (size_t)(at[slot + 1] - at[slot]);
    memmove(colony->people + at[slot] + size, colony->people + at[slot + 1],
            (size_t)(at[MAX_COLONISTS] - at[slot + 1]));
    memcpy(colony->people + at[slot], texts, size);
    for (int32_t later = slot + 1; later <= MAX_COLONISTS; later++)
        at[later] = (uint16_t)(at[later] + size - former_size);
    colony->colonist_slots = MAX(colony->colonist_slots, slot + 1);
}

void people_find_quirk(const Colony *colony, Colonist *colonist)
{
    Person person;
    people_read(colony, colonist, &person);
    colonist->fit.quirk = 0;
    for (int i = 0; i < MAX_TRAITS && person.traits[i][0]; i++) {
        int32_t slot = rules_quirk(colony->rules, person.traits[i]);
        colonist->fit.quirk = slot == NONE ? colonist->fit.quirk : (uint8_t)(slot + 1);
    }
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
                   .hungry_at = colony->tick + colony->rules->arrival_meal_ticks + 1,
                   .trip = {.left_at = colony->tick, .stand = colony->ways.door, .workplace = NONE, .node = NONE}};
    people_write(colony, slot, person);
    memset(colony->worn_until[slot], 0, sizeof colony->worn_until[slot]);
    people_find_quirk(colony, &colony->colonists[slot]);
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
