#include "game/colony/members.h"

#include "game/colony/deletion.h"
#include "game/colony/founder.h"
#include "game/colony/news.h"
#include "game/colony/power.h"
#include "game/colony/presence.h"
#include "game/colony/stories.h"
#include "session/accounts.h"

static Status create(Call *call)
{
    Room *room;
    TRY(roster_count_founding(call));
    TRY(colony_found(call, &room));
    Roster roster = {.id = room->id,
                     .name = arg_text(call, "name"),
                     .founder = call->player,
                     .creator = call->player,
                     .members = V_EMPTY_LIST};
    TRY(roster_add(call, &roster));
    TRY(news_tell(call, room, "created", V_MAP({"land", arg(call, "land")})));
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

static Status revoke_invite(Call *call)
{
    Here here;
    Roster roster;
    TRY(presence_as_founder(call, &here, &roster));
    TRY(roster_revoke(call, &roster));
    return news_tell(call, here.room, "invite_revoked", V_EMPTY_MAP);
}

/* A founder leaves the colony to its oldest other member, so it must have one. `name` is the leaver's. */
static Status dismiss(Call *call, Room *room, Roster *roster, const char *id, const char *name)
{
    Value member;
    TRY(roster_remove(call, roster, id));
    TRY(presence_evict(call, room, id));
    /* Once they have gone, deleting their account would not find this colony. */
    TRY(stories_erase_name(call, roster->id, name));
    if (text_equal(id, roster->founder))
        TRY(founder_hand_over(call, room, roster, roster->members.items[0].text));
    TRY(presence_tell_members(call, room, roster));
    TRY(player_object(call, id, &member));
    return news_tell(call, room, "member_left", V_MAP({"member", member}));
}

/* They know the link, so it goes too. */
static Status remove_member(Call *call)
{
    Here here;
    Roster roster;
    Account account;
    const char *id;
    TRY(presence_as_founder(call, &here, &roster));
    TRY(roster_find_member(call, &roster, arg_text(call, "player"), &id));
    if (text_equal(id, roster.founder))
        return refuse(call, "is_founder", "The founder must hand the colony over first.");
    TRY(account_load(call, id, &account));
    TRY(roster_revoke(call, &roster));
    return dismiss(call, here.room, &roster, id, account.name);
}

static Status leave(Call *call)
{
    Here here;
    Roster roster;
    Account account;
    TRY(presence_here(call, &here));
    TRY(roster_load(call, here.room->id, &roster));
    if (roster.members.count == 1)
        return refuse(call, "last_member", "You are its only member. Delete the colony instead.");
    TRY(account_load(call, call->player, &account));
    return dismiss(call, here.room, &roster, call->player, account.name);
}

Status members_forget(Call *call)
{
    Value ids;
    TRY(avatar_leave(call));
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids) {
        Roster roster;
        Room *room;
        TRY(roster_load(call, id->text, &roster));
        TRY(room_open(call, &COLONY_ROOM, roster.id, &room));
        TRY(roster.members.count == 1 ? deletion_begin(call, room, &roster)
                                      : dismiss(call, room, &roster, call->player, arg_text(call, "name")));
    }
    TRY(power_forget(call));
    return roster_forget_foundings(call);
}

Status members_export(Call *call)
{
    Value ids, colonies = V_EMPTY_LIST;
    TRY(roster_colonies(call, call->player, &ids));
    EACH_ITEM (id, ids) {
        Roster roster;
        TRY(roster_load(call, id->text, &roster));
        bool is_founder = text_equal(roster.founder, call->player);
        Value line = V_MAP({"colony", *id}, {"name", v_text(roster.name)}, {"founder", v_bool(is_founder)},
                           {"created", v_bool(text_equal(roster.creator, call->player))},
                           {"last_there_ms", is_founder ? v_int(roster.founder_seen_ms) : V_NULL});
        value_push(call->arena, &colonies, value_copy(call->arena, line));
    }
    return call_add(call, "colonies", colonies);
}

Status members_describe_invite(Call *call)
{
    Roster roster;
    Status status = roster_by_invite(call, arg_text(call, "code"), &roster);
    if (status.error)
        return status_is(status, "bad_invite") ? OK : status;
    TRY(roster_check_room(call, &roster));
    return call_add(call, "to", v_text(roster.name));
}

#define SHOWN "[the colony](protocol.md#the-colony)"

const Command MEMBER_COMMANDS[] = {
    {"colony.create", "Founds a colony, and enters it.", create,
     FIELDS({"name", SCHEMA_LINE, .max = MAX_COLONY_NAME_LENGTH},
            {"land", SCHEMA_NAME, "For mods: the land to found it in.", .optional = true}),
     SHOWN},
    {"colony.invite", "The code that lets others join the colony that the player is in.", invite, NULL, "`code`"},
    {"colony.join", "Joins a colony, and enters it.", join, FIELDS({"code", SCHEMA_TEXT, .max = 200}), SHOWN},
    {"colony.enter", "Enters one of the player's colonies, once it has caught up.", enter,
     FIELDS({"colony", SCHEMA_NAME, "Its id."}), SHOWN},
    {"colony.show", "The colony that the player is in.", show, NULL, SHOWN, .transient = true},
    {"colony.list", "The player's colonies.", members_list, NULL, "`colonies`", .transient = true},
    {"colony.leave", "Stops being a member. A founder leaves the colony to its oldest other member.", leave},
    {"colony.revoke_invite", "For the founder: ends the invite link. The next one is new.", revoke_invite},
    {"colony.remove_member", "For the founder: removes a member, and ends the invite link.", remove_member,
     FIELDS(PLAYER_FIELD)},
    {NULL},
};
