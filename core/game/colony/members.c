#include "game/colony/members.h"

#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/webhook.h"
#include "session/accounts.h"
#include "session/locales.h"
#include "session/session.h"

enum { MAX_NAME_LENGTH = 40 };

static Status create(Call *call)
{
    Room *room;
    TRY(roster_count_founding(call));
    TRY(colony_found(call, &room));
    Roster roster = {room->id, arg_text(call, "name"), call->player, .members = V_EMPTY_LIST};
    TRY(roster_add(call, &roster));
    TRY(news_tell(call, room, "created", V_EMPTY_MAP));
    return presence_enter(call, room);
}

static Status invite(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_here(call, &here));
    TRY(roster_load(call, here.room->id, &roster));
    if (!roster.invite)
        TRY(news_tell(call, here.room, "invite_made", V_EMPTY_MAP));
    TRY(roster_invite(call, &roster));
    return call_add(call, "code", v_text(roster.invite));
}

static Status join(Call *call)
{
    Roster roster;
    Room *room;
    TRY(roster_by_invite(call, arg_text(call, "code"), &roster));
    TRY(room_open(call, &COLONY_ROOM, roster.id, &room));
    if (!value_lists(roster.members, call->player)) {
        TRY(roster_add(call, &roster));
        TRY(presence_tell_members(call, room, &roster));
        TRY(news_tell(call, room, "joined", V_EMPTY_MAP));
    }
    return presence_enter(call, room);
}

static Status enter(Call *call)
{
    Roster roster;
    Room *room;
    TRY(roster_load_own(call, arg_text(call, "colony"), &roster));
    TRY(room_open(call, &COLONY_ROOM, roster.id, &room));
    return presence_enter(call, room);
}

static Status show(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    return presence_show(call, here.room);
}

Status members_list(Call *call)
{
    Value ids, colonies = V_EMPTY_LIST;
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids) {
        Roster roster;
        TRY(roster_load(call, id->text, &roster));
        Value line = V_MAP({"colony", *id}, {"name", v_text(roster.name)}, {"members", v_int(roster.members.count)});
        value_push(call->arena, &colonies, value_copy(call->arena, line));
    }
    return call_add(call, "colonies", colonies);
}

static Status as_founder(Call *call, Here *here, Roster *roster)
{
    TRY(presence_here(call, here));
    return roster_load_founded(call, here->room->id, roster);
}

static Status revoke_invite(Call *call)
{
    Here here;
    Roster roster;
    TRY(as_founder(call, &here, &roster));
    TRY(roster_revoke(call, &roster));
    return news_tell(call, here.room, "invite_revoked", V_EMPTY_MAP);
}

static Status find_member(Call *call, const Roster *roster, const char **id)
{
    TRY(player_find(call, arg_text(call, "player"), id));
    return value_lists(roster->members, *id) ? OK : refuse(call, "no_such_member", "That player is not a member.");
}

static Status tell_about(Call *call, const Room *room, const Roster *roster, const char *event, const char *id)
{
    Value member;
    TRY(player_object(call, id, &member));
    TRY(presence_tell_members(call, room, roster));
    return news_tell(call, room, event, V_MAP({"member", member}));
}

static Status dismiss(Call *call, Room *room, Roster *roster, const char *id)
{
    if (text_equal(id, roster->founder))
        return refuse(call, "is_founder", "The founder must hand the colony over first.");
    TRY(roster_remove(call, roster, id));
    const Avatar *avatar = avatar_of(call->host, id);
    if (avatar && avatar->room == room) {
        Call theirs = *call;
        theirs.player = id;
        TRY(avatar_leave(&theirs));
        TRY(call_send(call, id, "colony.removed", V_MAP({"colony", v_text(room->id)})));
    }
    return tell_about(call, room, roster, "member_left", id);
}

/* They know the link, so it goes too. */
static Status remove_member(Call *call)
{
    Here here;
    Roster roster;
    const char *id;
    TRY(as_founder(call, &here, &roster));
    TRY(find_member(call, &roster, &id));
    TRY(roster_revoke(call, &roster));
    return dismiss(call, here.room, &roster, id);
}

static Status leave(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_here(call, &here));
    TRY(roster_load(call, here.room->id, &roster));
    return dismiss(call, here.room, &roster, call->player);
}

static Status hand_over(Call *call)
{
    Here here;
    Roster roster;
    TRY(as_founder(call, &here, &roster));
    TRY(find_member(call, &roster, &roster.founder));
    TRY(roster_save(call, &roster));
    return tell_about(call, here.room, &roster, "handed_over", roster.founder);
}

static Status set_language(Call *call)
{
    Here here;
    Roster roster;
    TRY(as_founder(call, &here, &roster));
    roster.language = arg_text(call, "language");
    TRY(locale_require(call, roster.language));
    TRY(roster_save(call, &roster));
    return news_tell(call, here.room, "language_changed", V_EMPTY_MAP);
}

/* The oldest other member takes over. A colony with none is left to itself, and posts to Discord no more. */
static Status abandon(Call *call, const char *colony)
{
    Roster roster;
    Room *room;
    TRY(roster_load(call, colony, &roster));
    TRY(room_open(call, &COLONY_ROOM, colony, &room));
    TRY(roster_remove(call, &roster, call->player));
    if (!roster.members.count) {
        TRY(webhook_disconnect(call, colony));
        return roster_revoke(call, &roster);
    }
    if (text_equal(roster.founder, call->player))
        roster.founder = roster.members.items[0].text;
    TRY(roster_save(call, &roster));
    return tell_about(call, room, &roster, "member_left", call->player);
}

Status members_forget(Call *call)
{
    Value ids;
    TRY(avatar_leave(call));
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids)
        TRY(abandon(call, id->text));
    return OK;
}

#define SHOWN "[the colony](protocol.md#the-colony)"

const Command MEMBER_COMMANDS[] = {
    {"colony.create", "Founds a colony, and enters it.", create, FIELDS({"name", SCHEMA_LINE, .max = MAX_NAME_LENGTH}),
     SHOWN},
    {"colony.invite", "The code that lets others join the colony that the player is in.", invite, NULL, "`code`"},
    {"colony.join", "Joins a colony, and enters it.", join, FIELDS({"code", SCHEMA_TEXT, .max = 200}), SHOWN},
    {"colony.enter", "Enters one of the player's colonies, once it has caught up.", enter,
     FIELDS({"colony", SCHEMA_NAME, "Its id."}), SHOWN},
    {"colony.show", "The colony that the player is in.", show, NULL, SHOWN, .transient = true},
    {"colony.list", "The player's colonies.", members_list, NULL, "`colonies`", .transient = true},
    {"colony.leave", "Stops being a member.", leave},
    {"colony.revoke_invite", "For the founder: ends the invite link. The next one is new.", revoke_invite},
    {"colony.remove_member", "For the founder: removes a member, and ends the invite link.", remove_member,
     FIELDS(PLAYER_FIELD)},
    {"colony.set_language",
     "For the founder: chooses what visitors and Discord speak. Until then, the founder's language.", set_language,
     FIELDS({"language", SCHEMA_NAME, "One of the catalog's `locales`."})},
    {"colony.hand_over", "For the founder: makes another member the founder.", hand_over, FIELDS(PLAYER_FIELD)},
    {NULL},
};
