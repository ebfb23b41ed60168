#include "game/colony/news.h"

#include "game/colony/roster.h"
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
                           {"name", v_text(colony_of(room)->people[news.number].name)}));
}

static Status tell_of_guest(Call *call, const Room *room, const char *name, News news)
{
    const Guest *guest = &colony_of(room)->guests[news.number];
    return news_tell(call, room, name,
                     V_MAP({"visitor", view_id(call->arena, news.person)}, {"name", v_text(guest->person.name)},
                           {"quest", view_quest(call->arena, colony_of(room), &guest->quest)}));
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
        return news_tell(call, room, "winter_began", V_MAP({"ends_at", until}));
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
    return news_tell(call, room, "raid_ended",
                     V_MAP({"won", v_bool(news.won)}, {"goblins", number}, {"escaped", v_int(news.escaped)}, {"xp", xp},
                           {"damaged", v_int(news.damaged)}, {"stolen_percent", v_int(news.stolen_percent)}));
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
#define GOBLINS {"goblins", SCHEMA_INT}
// clang-format on

const Event COLONY_EVENTS[] = {
    {"colony.created", "A player has founded a colony.", FIELDS(BY_PLAYER)},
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
    {"colony.demolished", "A player has taken something down.",
     FIELDS(BY_PLAYER, {"kinds", SCHEMA_LIST, "Of each building.", .of = OF(SCHEMA_NAME)},
            {"tiles", SCHEMA_INT, "Of road."})},
    {"colony.repaired", "A player has repaired a building.", FIELDS(BY_PLAYER, PLACE)},
    {"colony.upgraded", "A player has enlarged the Mill.", FIELDS(BY_PLAYER, {"capacity", SCHEMA_INT})},
    {"colony.order_changed", "A player has put a resource on order, or taken it off.",
     FIELDS(BY_PLAYER, {"resource", SCHEMA_NAME}, {"on", SCHEMA_BOOL})},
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
    {"colony.winter_began", "Farms and bushes have stopped.", FIELDS(WHERE, {"ends_at", SCHEMA_NUMBER})},
    {"colony.winter_ended", "Spring has come.",
     FIELDS(WHERE, {"winter_at", SCHEMA_NUMBER, "When the next winter begins."})},
    {"colony.raid_warned", "Goblins are on their way.",
     FIELDS(WHERE, GOBLINS, {"raid_at", SCHEMA_NUMBER, "When they arrive."})},
    {"colony.raid_began", "They are here.", FIELDS(WHERE, GOBLINS)},
    {"colony.raid_ended", "The battle is over. Loot for a win is for mods to give.",
     FIELDS(WHERE, GOBLINS, {"won", SCHEMA_BOOL}, {"escaped", SCHEMA_INT}, {"xp", SCHEMA_INT},
            {"damaged", SCHEMA_INT, "Buildings."}, {"stolen_percent", SCHEMA_INT, "Of each resource."})},
    {NULL},
};
