#include "game/quarry/scene.h"

#include "features/looks/looks.h"
#include "features/world/avatars.h"
#include "game/golem/content.h"
#include "game/golem/income.h"
#include "game/golem/places.h"
#include "game/golem/views.h"
#include "game/quarry/miner.h"
#include "game/quarry/settings.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"

const Table QUARRY_THEFTS = {"quarry_theft", 1};

/* A base as it is stored, ready to be put into any language. */
typedef struct Base {
    int64_t number, pedestals;
    Account owner; /* zeroed if it is free */
    Miner miner;
    Multipliers multipliers;
    Golem golems[MAX_PEDESTALS + 1];
} Base;

static Value in_language(const Call *call, Value words)
{
    return v_text(translate(call->arena, call->version, call_locale(call), words));
}

static Value placed(Arena *arena, Plot plot, bool with_size, Value fields)
{
    Value all = value_copy(arena, fields);
    value_add(arena, &all, "x", v_int(plot.x));
    value_add(arena, &all, "y", v_int(plot.y));
    if (with_size) {
        value_add(arena, &all, "width", v_int(plot.width));
        value_add(arena, &all, "height", v_int(plot.height));
    }
    return all;
}

static int64_t max_health(const Version *version, int64_t rock)
{
    return value_int(progress_zone(quarry_config(version), layout_zone_of(rock)), "health");
}

int64_t scene_rock_health(const Version *version, const Quarry *quarry, int64_t rock)
{
    return quarry->rocks[rock].back_ms ? 0 : MAX(max_health(version, rock) - quarry->rocks[rock].damage, 1);
}

static Value rock_view(const Call *call, const Quarry *quarry, int64_t rock)
{
    return placed(call->arena, layout_rock(rock), false,
                  V_MAP({"id", v_text(arena_format(call->arena, "%d", (int)rock))},
                        {"zone", v_int(layout_zone_of(rock))},
                        {"health", v_int(scene_rock_health(call->version, quarry, rock))},
                        {"max_health", v_int(max_health(call->version, rock))}));
}

static Status load_base(Call *call, const Quarry *quarry, int64_t number, Base *base)
{
    const char *player = quarry->seats[number - 1].player;
    *base = (Base){number};
    if (!*player)
        return OK;
    TRY(account_load(call, player, &base->owner));
    TRY(miner_load(call, player, &base->miner));
    TRY(income_multipliers(call, player, &base->multipliers));
    base->pedestals = progress_pedestals(quarry_config(call->version), &base->miner.progress);
    for (int64_t pedestal = 1; pedestal <= MAX_PEDESTALS; pedestal++) {
        TRY(place_on_pedestal(call, player, pedestal, &base->golems[pedestal]));
        /* The config may allow fewer than it did. */
        if (base->golems[pedestal].uid)
            base->pedestals = MAX(base->pedestals, pedestal);
    }
    return OK;
}

static Value golem_view(const Call *call, const Base *base, const Golem *golem)
{
    if (!golem->uid)
        return v_bool(false);
    const GolemRules *rules = golem_rules(call->version);
    Income income = worth_income(rules, worth_power(rules, &golem->genes), base->multipliers, ONE);
    return value_copy(call->arena,
                      V_MAP({"uid", v_text(golem->uid)},
                            {"name", in_language(call, content_species_name(call, golem->genes.species))},
                            {"rarity", v_int(golem->genes.rarity)}, {"figure", views_figure(call, &golem->genes)},
                            {"income", v_number(micro_to_number(income.net))},
                            {"stolen", v_bool(golem->place.kind == STOLEN_OUT)}));
}

static Value base_view(const Call *call, const Base *base)
{
    Value pedestals = V_EMPTY_LIST;
    for (int64_t pedestal = 1; pedestal <= base->pedestals; pedestal++)
        value_push(
            call->arena, &pedestals,
            placed(call->arena, layout_pedestal(base->number, pedestal), false,
                   V_MAP({"pedestal", v_int(pedestal)}, {"golem", golem_view(call, base, &base->golems[pedestal])})));
    Value owner =
        base->owner.id ? V_MAP({"id", v_text(base->owner.id)}, {"name", v_text(base->owner.name)}) : v_bool(false);
    return placed(call->arena, layout_base(base->number), true,
                  V_MAP({"base", v_int(base->number)}, {"owner", owner},
                        {"zones", v_int(progress_zones(&base->miner.progress))},
                        {"safe_until_ms", v_int(miner_safe_until_ms(&base->miner))},
                        {"protected_until_ms", v_int(base->miner.protected_until_ms)},
                        {"doormat", placed(call->arena, layout_doormat(base->number), true, V_EMPTY_MAP)},
                        {"pedestals", pedestals}));
}

static Value thefts_view(const Call *call, const Quarry *quarry)
{
    Value thefts = V_EMPTY_LIST;
    for (const Seat *seat = quarry->seats; seat < quarry->seats + BASES; seat++) {
        const Theft *theft = &seat->theft;
        Value shown = V_MAP({"thief", v_text(seat->player)}, {"owner", v_text(theft->owner)},
                            {"carrying", v_bool(theft->carrying)}, {"from_ms", v_int(theft->from_ms)},
                            {"until_ms", v_int(theft->until_ms)});
        if (*theft->golem)
            value_push(call->arena, &thefts, value_copy(call->arena, shown));
    }
    return thefts;
}

Status scene_map(Call *call, const Room *room, Value *map)
{
    Arena *arena = call->arena;
    Value zones = V_EMPTY_LIST, rocks = V_EMPTY_LIST, bases = V_EMPTY_LIST;
    for (int64_t zone = 1; zone <= ZONES; zone++)
        value_push(arena, &zones,
                   placed(arena, layout_zone(zone), true,
                          V_MAP({"zone", v_int(zone)}, {"name", in_language(call, quarry_zone_name(call, zone))},
                                {"color", value_get(progress_zone(quarry_config(call->version), zone), "color")})));
    for (int64_t rock = 0; rock < ROCKS; rock++)
        value_push(arena, &rocks, rock_view(call, room->state, rock));
    for (int64_t number = 1; number <= BASES; number++) {
        Base base;
        TRY(load_base(call, room->state, number, &base));
        value_push(arena, &bases, base_view(call, &base));
    }
    looks_reveal(call, call->player, bases);
    *map = value_copy(arena, V_MAP({"quarry", v_text(room->id)}, {"size", v_int(QUARRY_SIZE)},
                                   {"gate", placed(arena, layout_gate(), true, V_EMPTY_MAP)}, {"zones", zones},
                                   {"rocks", rocks}, {"bases", bases}, {"thefts", thefts_view(call, room->state)}));
    return OK;
}

Status scene_tell_each(Call *call, const Room *room, const char *event, Handler describe)
{
    EACH_AVATAR (avatar, room) {
        Call theirs = *call;
        theirs.player = avatar->player;
        theirs.mod = NULL;
        TRY(describe(&theirs));
        looks_reveal(call, avatar->player, theirs.result);
        TRY(call_send(&theirs, avatar->player, event, theirs.result));
    }
    return OK;
}

Status scene_tell_rock(Call *call, const Room *room, int64_t rock)
{
    return room_broadcast(call, room, "quarry.changed", V_MAP({"rocks", V_LIST(rock_view(call, room->state, rock))}));
}

static Status describe_base(Call *call)
{
    return call_return(call, V_MAP({"bases", V_LIST(base_view(call, call_data(call, Base)))}));
}

Status scene_tell_base(Call *call, const Room *room, int64_t base)
{
    Base loaded;
    TRY(load_base(call, room->state, base, &loaded));
    Call inner = *call;
    inner.data = CALL_DATA(Base, &loaded);
    return scene_tell_each(&inner, room, "quarry.changed", describe_base);
}

Status scene_tell_thefts(Call *call, const Room *room)
{
    call_note_change(call, &QUARRY_THEFTS, room->id);
    return room_broadcast(call, room, "quarry.changed", V_MAP({"thefts", thefts_view(call, room->state)}));
}
