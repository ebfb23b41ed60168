#include "game/colony/news.h"

#include "game/colony/roster.h"
#include "game/colony/sim/forecast.h"
#include "game/colony/sim/people.h"
#include "game/colony/stories.h"
#include "game/colony/views.h"
#include "kernel/time/time.h"
#include "session/accounts.h"

Status news_tell(Call *call, const Room *room, const char *name, Value fields)
{
    Roster roster;
    Value colony, player = V_NULL, data = value_copy(call->arena, fields);
    TRY(roster_load(call, room->id, &roster));
    TRY(roster_object(call, &roster, &colony));
    if (call->player)
        TRY(player_object(call, call->player, &player));
    value_add(call->arena, &data, "colony", colony);
    value_add(call->arena, &data, "time", time_to_script(colony_time_ms(room, colony_of(room)->tick)));
    if (call->player)
        value_add(call->arena, &data, "player", player);
    return call_emit(call, arena_format(call->arena, "colony.%s", name), data);
}

static Status tell_of_colonist(Call *call, const Room *room, const char *name, News news)
{
    return news_tell(call, room, name,
                     V_MAP({"colonist", view_id(call->arena, news.person)},
                           {"name", v_text(people_name(colony_of(room), news.number))}));
}

static Status tell_of_guest(Call *call, const Room *room, const char *name, News news)
{
    const Guest *guest = &colony_of(room)->guests[news.number];
    return news_tell(call, room, name,
                     V_MAP({"visitor", view_id(call->arena, news.person)}, {"name", v_text(guest->person.name)},
                           {"quest", view_quest(call->arena, colony_of(room), &guest->quest)}));
}

static Status tell_of_caravan(Call *call, const Room *room, const char *name, News news)
{
    const Colony *colony = colony_of(room);
    const Dealings *dealings = &colony->dealings;
    int32_t sold[MAX_RESOURCES], bought[MAX_RESOURCES];
    for (int32_t i = 0; i < MAX_RESOURCES; i++) {
        sold[i] = MAX(-dealings->gained[i], 0);
        bought[i] = MAX(dealings->gained[i], 0);
    }
    Value told = V_MAP({"kind", v_text(colony->rules->caravans[news.number].id)},
                       {"sold", view_amounts(call->arena, colony, sold, 100)},
                       {"bought", view_amounts(call->arena, colony, bought, 100)}, {"earned", v_int(dealings->earned)},
                       {"spent", v_int(dealings->spent)});
    if (news.type == NEWS_CARAVAN_CAME)
        value_add(call->arena, &told, "leaves_at", time_to_script(colony_time_ms(room, colony->trade.leaves_at)));
    return news_tell(call, room, name, told);
}

/* Nothing is said of one who left in the same tick. */
static Status tell_of_quirk(Call *call, const Room *room, News news)
{
    const Colony *colony = colony_of(room);
    int32_t quirk = colony->colonists[news.number].fit.quirk;
    if (!quirk)
        return OK;
    return news_tell(call, room, "quirk_shown",
                     V_MAP({"colonist", view_id(call->arena, news.person)},
                           {"name", v_text(people_name(colony, news.number))},
                           {"quirk", v_text(colony->rules->quirks[quirk - 1].id)}));
}

static Status tell_of_winter(Call *call, const Room *room, const char *name, const char *until)
{
    const Colony *colony = colony_of(room);
    return news_tell(call, room, name,
                     V_MAP({until, time_to_script(colony_time_ms(room, colony->season_ends_at))},
                           {"missing", v_int(colony_winter_outlook(colony).missing)}));
}

static Status tell_of_outcome(Call *call, const Room *room, News news)
{
    const char *chief = !news.had_chief ? NULL : news.chief_escaped ? "escaped" : "beaten";
    return news_tell(call, room, "raid_ended",
                     V_MAP({"won", v_bool(news.won)}, {"goblins", v_int(news.number)}, {"escaped", v_int(news.escaped)},
                           {"xp", v_int(news.xp)}, {"damaged", v_int(news.damaged)},
                           {"stolen_percent", v_int(news.stolen_percent)}, {"breaches", v_int(news.breaches)},
                           {"chief", v_text(chief)}));
}

static Status emit_one(Call *call, const Room *room, News news)
{
    const Colony *colony = colony_of(room);
    Value number = v_int(news.number), xp = v_int(news.xp),
          until = time_to_script(colony_time_ms(room, colony->season_ends_at));
    switch (news.type) {
    case NEWS_LEVEL:
        return news_tell(call, room, "levelled", V_MAP({"level", number}));
    case NEWS_ORDER:
        return news_tell(call, room, "order_filled", V_MAP({"number", number}, {"xp", xp}));
    case NEWS_RECRUITED:
        return tell_of_colonist(call, room, "recruited", news);
    case NEWS_LEFT:
        TRY(stories_delete(call, room, news.person));
        return tell_of_colonist(call, room, "colonist_left", news);
    case NEWS_KNOCK:
        return news_tell(call, room, "visitor_due", V_EMPTY_MAP);
    case NEWS_GUEST_CAME:
        return tell_of_guest(call, room, "visitor_arrived", news);
    case NEWS_QUEST_DONE:
        return tell_of_guest(call, room, "visitor_satisfied", news);
    case NEWS_GUEST_LEFT:
        TRY(stories_delete(call, room, news.person));
        return tell_of_guest(call, room, "visitor_left", news);
    case NEWS_WINTER:
        return tell_of_winter(call, room, "winter_began", "ends_at");
    case NEWS_WINTER_NEAR:
        return tell_of_winter(call, room, "winter_warned", "begins_at");
    case NEWS_CARAVAN_CAME:
    case NEWS_CARAVAN_LEFT:
        return tell_of_caravan(call, room, news.type == NEWS_CARAVAN_CAME ? "caravan_arrived" : "caravan_left", news);
    case NEWS_QUIRK:
        return tell_of_quirk(call, room, news);
    case NEWS_FIRST_MADE:
        return news_tell(call, room, "first_made",
                         V_MAP({"resource", v_text(colony->rules->resources[news.number].id)}));
    case NEWS_SPRING:
        return news_tell(call, room, "winter_ended", V_MAP({"winter_at", until}));
    case NEWS_WARNING:
        return news_tell(
            call, room, "raid_warned",
            V_MAP({"goblins", number}, {"raid_at", time_to_script(colony_time_ms(room, colony->raid_at))}));
    case NEWS_RAID:
        return news_tell(call, room, "raid_began", V_MAP({"goblins", number}));
    case NEWS_RAID_END:
        break;
    }
    return tell_of_outcome(call, room, news);
}

Status news_emit(Call *call, const Room *room, Colony *colony)
{
    for (int32_t i = 0; i < colony->news_count; i++)
        TRY(emit_one(call, room, colony->news[i]));
    colony->news_count = 0;
    return OK;
}

// clang-format off
#define WHERE OBJECT("colony", "Colony", NULL), {"time", SCHEMA_NUMBER, "In a catch-up, earlier than `gm.now()`."}
#define BY_PLAYER WHERE, OBJECT("player", "Player", "Who did it.")
#define PLACE {"kind", SCHEMA_NAME}, {"x", SCHEMA_INT}, {"y", SCHEMA_INT}
#define COLONIST {"colonist", SCHEMA_NAME, "Their id."}, {"name", SCHEMA_LINE}
#define VISITOR {"visitor", SCHEMA_NAME, "Their id, which they keep as a colonist."}, {"name", SCHEMA_LINE}
#define QUEST OBJECT("quest", "VisitorQuest", NULL)
#define BAND {"goblins", SCHEMA_INT}
#define MISSING {"missing", SCHEMA_INT, "Food, as `Colony:winter` counts it."}
#define DEALINGS {"kind", SCHEMA_NAME}, {"sold", SCHEMA_MAP, "By the standing orders, just then.", .of = OF(SCHEMA_INT)}, \
    {"bought", SCHEMA_MAP, .of = OF(SCHEMA_INT)}, {"earned", SCHEMA_INT, "Gold."}, {"spent", SCHEMA_INT}
// clang-format on

const Event COLONY_EVENTS[] = {
    {"colony.created", "A player has founded a colony.",
     FIELDS(BY_PLAYER, {"land", SCHEMA_NAME, "As they gave it.", .optional = true})},
    {"colony.joined", "An invited player has become a member.", FIELDS(BY_PLAYER)},
    {"colony.member_left", "A member has left, or been removed by the founder.",
     FIELDS(BY_PLAYER, OBJECT("member", "Player", NULL))},
    {"colony.handed_over", "The founder has made another member the founder, or has left it to them.",
     FIELDS(BY_PLAYER, OBJECT("member", "Player", NULL))},
    {"colony.taken_over", "A member has taken an absent founder's place, or an admin has put them there.",
     FIELDS(WHERE, OBJECT("member", "Player", "The new founder."), OBJECT("former", "Player", NULL),
            {"by_admin", SCHEMA_BOOL},
            {"player", SCHEMA_OBJECT, "Who did it, unless that was `gristmill admin`.", .type_name = "Player",
             .optional = true})},
    {"colony.renamed", "The founder has given the colony another name.", FIELDS(BY_PLAYER, {"former", SCHEMA_LINE})},
    {"colony.deleted", "The founder has deleted the colony. It has no members, and `room.deleted` follows soon.",
     FIELDS(BY_PLAYER, {"members", SCHEMA_LIST, "That it had.", .of = OF(SCHEMA_OBJECT, .type_name = "Player")})},
    {"colony.invite_made", "A member has made a new invite link.", FIELDS(BY_PLAYER)},
    {"colony.invite_revoked", "The invite link no longer works.", FIELDS(BY_PLAYER)},
    {"colony.language_changed", "The founder has chosen the colony's language.", FIELDS(BY_PLAYER)},
    {"colony.webhook_changed", "The founder has set or removed the Discord webhook.", FIELDS(BY_PLAYER)},
    {"colony.webhook_failed", "Discord has refused the webhook for good, so it is forgotten.", FIELDS(WHERE)},
    {"colony.gathered", "A player has gathered from a node.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT},
            {"surplus", SCHEMA_INT, "Of that, what did not fit in the Mill and went towards the next delivery."})},
    {"colony.built", "A player has placed a building.", FIELDS(BY_PLAYER, PLACE)},
    {"colony.paved", "A player has laid road.", FIELDS(BY_PLAYER, {"tiles", SCHEMA_INT})},
    {"colony.walled", "A player has laid walls or gates.",
     FIELDS(BY_PLAYER, {"kind", SCHEMA_NAME}, {"tiles", SCHEMA_INT})},
    {"colony.belt_laid", "A player has laid a conveyor.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"tiles", SCHEMA_INT}, {"from", SCHEMA_NAME, "A kind of building."},
            {"to", SCHEMA_NAME})},
    {"colony.demolished", "A player has taken something down.",
     FIELDS(BY_PLAYER,
            {"kinds", SCHEMA_LIST, "Of each building, and once for each kind of wall or belt.", .of = OF(SCHEMA_NAME)},
            {"tiles", SCHEMA_INT, "Of road."})},
    {"colony.repaired", "A player has repaired a building, or all the walls.", FIELDS(BY_PLAYER, PLACE)},
    {"colony.upgraded", "A player has enlarged the Mill.", FIELDS(BY_PLAYER, {"capacity", SCHEMA_INT})},
    {"colony.order_changed", "A player has put a resource on order, or taken it off.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"on", SCHEMA_BOOL})},
    {"colony.traded", "A player has traded with a caravan.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT, "Negative if it was sold."},
            {"gold", SCHEMA_INT, "Negative if it was paid."})},
    {"colony.trade_set", "A player has set or cleared a standing order with the caravans.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"on", SCHEMA_BOOL})},
    {"colony.caravan_arrived", "A caravan has stopped at the market.",
     FIELDS(WHERE, DEALINGS, {"leaves_at", SCHEMA_NUMBER})},
    {"colony.caravan_left", "It has gone on.", FIELDS(WHERE, DEALINGS)},
    {"colony.quirk_shown",
     "The upside of a colonist's quirk has come on. A colony tells of one in eight hours at most.",
     FIELDS(WHERE, COLONIST, {"quirk", SCHEMA_NAME})},
    {"colony.first_made", "Colonists have made or gathered a resource for the first time.",
     FIELDS(WHERE, {"resource", SCHEMA_NAME})},
    {"colony.assigned", "A player has given a colonist a job, or let them choose.",
     FIELDS(BY_PLAYER, COLONIST, {"kind", SCHEMA_NAME, .optional = true})},
    {"colony.raid_called", "A player has called the raid early.", FIELDS(BY_PLAYER)},
    {"colony.delivered", "A player has handed something over to a visitor.",
     FIELDS(BY_PLAYER, VISITOR, {"resource", SCHEMA_NAME}, {"amount", SCHEMA_INT})},
    {"colony.visitor_due", "It is time for a visitor. The visitor system answers this.", FIELDS(WHERE)},
    {"colony.visitor_arrived", "A visitor is waiting at the tavern.", FIELDS(WHERE, VISITOR, QUEST)},
    {"colony.visitor_satisfied", "A visitor's quest is done. They move in as soon as there is a bed.",
     FIELDS(WHERE, VISITOR, QUEST)},
    {"colony.visitor_left", "A visitor's time is up, or the raid that they waited for was lost.",
     FIELDS(WHERE, VISITOR, QUEST)},
    {"colony.recruited", "A colonist has moved in.", FIELDS(WHERE, COLONIST)},
    {"colony.colonist_left", "A colonist has gone hungry for too long.", FIELDS(WHERE, COLONIST)},
    {"colony.levelled", "The colony has reached a level.", FIELDS(WHERE, {"level", SCHEMA_INT})},
    {"colony.order_filled", "A delivery has gone out. Rewards beyond XP are for mods to give.",
     FIELDS(WHERE, {"number", SCHEMA_INT, "From 1."}, {"xp", SCHEMA_INT})},
    {"colony.winter_warned", "Winter is near.", FIELDS(WHERE, {"begins_at", SCHEMA_NUMBER}, MISSING)},
    {"colony.winter_began", "Farms and bushes have stopped.", FIELDS(WHERE, {"ends_at", SCHEMA_NUMBER}, MISSING)},
    {"colony.winter_ended", "Spring has come.",
     FIELDS(WHERE, {"winter_at", SCHEMA_NUMBER, "When the next winter begins."})},
    {"colony.raid_warned", "Goblins are on their way.",
     FIELDS(WHERE, BAND, {"raid_at", SCHEMA_NUMBER, "When they arrive."})},
    {"colony.raid_began", "They are here.", FIELDS(WHERE, BAND)},
    {"colony.raid_ended", "The battle is over. Loot for a win is for mods to give.",
     FIELDS(WHERE, BAND, {"won", SCHEMA_BOOL}, {"escaped", SCHEMA_INT}, {"xp", SCHEMA_INT},
            {"damaged", SCHEMA_INT, "Buildings."}, {"stolen_percent", SCHEMA_INT, "Of each resource."},
            {"breaches", SCHEMA_INT, "Tiles of wall or gate."},
            {"chief", SCHEMA_CHOICE, "If one came.", .choices = NAMES("beaten", "escaped"), .optional = true})},
    {NULL},
};
