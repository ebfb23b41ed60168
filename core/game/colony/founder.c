#include "game/colony/founder.h"

#include "features/sanctions/sanctions.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/locales.h"

static Status appoint(Call *call, const Room *room, Roster *roster, const char *id, Value *member)
{
    roster->founder = id;
    roster->founder_seen_ms = call->now_ms;
    TRY(roster_save(call, roster));
    TRY(presence_tell_members(call, room, roster));
    return player_object(call, id, member);
}

Status founder_hand_over(Call *call, const Room *room, Roster *roster, const char *member)
{
    Value founder;
    TRY(appoint(call, room, roster, member, &founder));
    return news_tell(call, room, "handed_over", V_MAP({"member", founder}));
}

static Status replace_founder(Call *call, const Room *room, Roster *roster, const char *id, bool by_admin)
{
    Value former, member;
    if (text_equal(id, roster->founder))
        return refuse(call, "already_founder", "That member is the founder already.");
    TRY(player_object(call, roster->founder, &former));
    TRY(appoint(call, room, roster, id, &member));
    return news_tell(call, room, "taken_over",
                     V_MAP({"member", member}, {"former", former}, {"by_admin", v_bool(by_admin)}));
}

/* If nobody knows when the founder was last there, their absence counts from the first member to come. */
Status founder_note_passage(Call *call)
{
    Roster roster;
    if (!text_equal(value_text(arg(call, "room"), "kind"), COLONY_ROOM.name))
        return OK;
    TRY(roster_load(call, value_text(arg(call, "room"), "id"), &roster));
    if (roster.founder_seen_ms && !text_equal(value_text(arg(call, "player"), "id"), roster.founder))
        return OK;
    roster.founder_seen_ms = call->now_ms;
    return roster_save(call, &roster);
}

/* When a member may take over, unless the founder comes first. 0 while they are there. */
static Status take_over_ms(Call *call, const Roster *roster, int64_t *at_ms)
{
    bool is_banned;
    TRY(sanction_is_permanent(call, roster->founder, BAN, &is_banned));
    const Avatar *founder = avatar_of(call->host, roster->founder);
    if (is_banned)
        *at_ms = call->now_ms;
    else if (!roster->founder_seen_ms || (founder && text_equal(founder->room->id, roster->id)))
        *at_ms = 0;
    else
        *at_ms = roster->founder_seen_ms + value_int(colony_config(call->version), "founder_absence");
    return OK;
}

static Status lua_take_over_at(Call *call)
{
    Roster roster;
    TRY(roster_load(call, value_text(arg(call, "self"), "id"), &roster));
    int64_t at_ms;
    TRY(take_over_ms(call, &roster, &at_ms));
    call->result = at_ms ? time_to_script(at_ms) : V_NULL;
    return OK;
}

static Status take_over(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_here(call, &here));
    TRY(roster_load(call, here.room->id, &roster));
    int64_t at_ms;
    TRY(take_over_ms(call, &roster, &at_ms));
    if (!at_ms || at_ms > call->now_ms)
        return refuse(call, "founder_active", "The founder has not been away for long enough.");
    return replace_founder(call, here.room, &roster, call->player, false);
}

static Status admin_set_founder(Call *call)
{
    Room *room;
    Roster roster;
    const char *id;
    TRY(room_open(call, &COLONY_ROOM, arg_text(call, "colony"), &room));
    TRY(roster_load(call, room->id, &roster));
    TRY(roster_find_member(call, &roster, arg_text(call, "player"), &id));
    return replace_founder(call, room, &roster, id, true);
}

static Status hand_over(Call *call)
{
    Here here;
    Roster roster;
    const char *id;
    TRY(presence_as_founder(call, &here, &roster));
    TRY(roster_find_member(call, &roster, arg_text(call, "player"), &id));
    return founder_hand_over(call, here.room, &roster, id);
}

static Status rename_colony(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_as_founder(call, &here, &roster));
    TRY(sanction_refuse(call, call->player, MUTE));
    Value former = v_text(roster.name);
    roster.name = arg_text(call, "name");
    if (text_equal(roster.name, former.text))
        return OK;
    TRY(roster_save(call, &roster));
    TRY(presence_tell_members(call, here.room, &roster));
    return news_tell(call, here.room, "renamed", V_MAP({"former", former}));
}

static Status set_language(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_as_founder(call, &here, &roster));
    roster.language = arg_text(call, "language");
    TRY(locale_require(call, roster.language));
    TRY(roster_save(call, &roster));
    return news_tell(call, here.room, "language_changed", V_EMPTY_MAP);
}

const Command FOUNDER_COMMANDS[] = {
    {"colony.rename", "For the founder: gives the colony another name.", rename_colony,
     FIELDS({"name", SCHEMA_LINE, .max = MAX_COLONY_NAME_LENGTH})},
    {"colony.set_language",
     "For the founder: chooses what visitors and Discord speak. Until then, the founder's language.", set_language,
     FIELDS({"language", SCHEMA_NAME, "One of the catalog's `locales`."})},
    {"colony.hand_over", "For the founder: makes another member the founder.", hand_over, FIELDS(PLAYER_FIELD)},
    {"colony.take_over",
     "Becomes the founder, if the founder has not been there for `founder_absence`, or is banned for good.", take_over},
    {"colony.set_founder", "Makes a member the founder.", admin_set_founder, FIELDS(COLONY_FIELD, PLAYER_FIELD),
     .role = ADMIN},
    {NULL},
};

const Function FOUNDER_FUNCTIONS[] = {
    {"Colony:take_over_at", "When a member may take over if the founder stays away, or `nil` while they are there.",
     lua_take_over_at, PHASE_READ, FIELDS(SELF("Colony")), "number?"},
    {NULL},
};
