#include "game/colony/roster.h"

#include "game/colony/kinds.h"
#include "kernel/time/time.h"
#include "session/accounts.h"
#include "session/wording.h"

enum { MAX_JOINED = 100, INVITE_LENGTH = 20 };

const Table COLONY_ROSTERS = {"colony_roster", 1};         /* colony → a Roster */
const Table COLONY_MEMBERSHIPS = {"colony_membership", 1}; /* player/colony → true */
const Table COLONY_INVITES = {"colony_invite", 1};         /* code → colony */
const Table COLONY_FOUNDINGS = {"colony_founding", 1};     /* player → how many; player/today → {day, count} */

Status roster_load(Call *call, const char *id, Roster *roster)
{
    Value row = V_NULL;
    if (id && text_is_name(id))
        TRY(tx_get(call->tx, &COLONY_ROSTERS, id, &row));
    if (row.type == VALUE_NULL)
        return refuse(call, "no_such_room", "That place does not exist.");
    *roster = (Roster){.id = id,
                       .name = value_text(row, "name"),
                       .founder = value_text(row, "founder"),
                       .invite = value_text(row, "invite"),
                       .language = value_text(row, "language"),
                       .creator = value_text(row, value_has(row, "creator") ? "creator" : "founder"),
                       .founder_seen_ms = value_int(row, "founder_seen_ms"),
                       .members = value_get(row, "members")};
    return OK;
}

Status roster_load_own(Call *call, const char *id, Roster *roster)
{
    TRY(roster_load(call, id, roster));
    return value_lists(roster->members, call->player)
               ? OK
               : refuse(call, "not_a_member", "You are not a member of that colony.");
}

Status roster_load_founded(Call *call, const char *id, Roster *roster)
{
    TRY(roster_load(call, id, roster));
    return text_equal(roster->founder, call->player) ? OK
                                                     : refuse(call, "not_founder", "Only the founder can do that.");
}

/* Each new colony brings an early raid's reward and a model's budget, so deleting and founding must not be endless. */
static Status count_founding_today(Call *call, int64_t most)
{
    Value row;
    const char *key = KEY(call->tx, "%s/today", call->player);
    TRY(tx_get(call->tx, &COLONY_FOUNDINGS, key, &row));
    int64_t today = time_today(call), count = value_int(row, "day") == today ? value_int(row, "count") : 0;
    if (count >= most)
        return refuse_with(call, "too_many_founded_today", "You can found at most {most} colonies in a day.",
                           {"most", v_int(most)});
    return tx_put(call->tx, &COLONY_FOUNDINGS, key, V_MAP({"day", v_int(today)}, {"count", v_int(count + 1)}));
}

Status roster_count_founding(Call *call)
{
    Value founded, most = value_get(colony_config(call->version), "max_founded");
    TRY(tx_get(call->tx, &COLONY_FOUNDINGS, call->player, &founded));
    if (value_as_int(founded) >= most.integer)
        return refuse_with(call, "too_many_founded", "You can found at most {most} colonies.", {"most", most});
    TRY(count_founding_today(call, 2 * most.integer));
    return tx_put(call->tx, &COLONY_FOUNDINGS, call->player, v_int(value_as_int(founded) + 1));
}

Status roster_free_founding(Call *call, const char *creator)
{
    Value founded;
    TRY(tx_get(call->tx, &COLONY_FOUNDINGS, creator, &founded));
    return value_as_int(founded) > 1 ? tx_put(call->tx, &COLONY_FOUNDINGS, creator, v_int(founded.integer - 1))
                                     : tx_delete(call->tx, &COLONY_FOUNDINGS, creator);
}

Status roster_forget_foundings(Call *call)
{
    TRY(tx_delete(call->tx, &COLONY_FOUNDINGS, KEY(call->tx, "%s/today", call->player)));
    return tx_delete(call->tx, &COLONY_FOUNDINGS, call->player);
}

Status roster_find_member(Call *call, const Roster *roster, const char *id_or_name, const char **id)
{
    TRY(player_find(call, id_or_name, id));
    return value_lists(roster->members, *id) ? OK : refuse(call, "no_such_member", "That player is not a member.");
}

Status roster_save(Call *call, const Roster *roster)
{
    return tx_put(call->tx, &COLONY_ROSTERS, roster->id,
                  V_MAP({"name", v_text(roster->name)}, {"founder", v_text(roster->founder)},
                        {"invite", v_text(roster->invite)}, {"language", v_text(roster->language)},
                        {"creator", v_text(roster->creator)}, {"founder_seen_ms", v_int(roster->founder_seen_ms)},
                        {"members", roster->members}));
}

Status roster_by_invite(Call *call, const char *code, Roster *roster)
{
    Value id = V_NULL;
    if (text_is_name(code))
        TRY(tx_get(call->tx, &COLONY_INVITES, code, &id));
    if (id.type != VALUE_TEXT)
        return refuse(call, "bad_invite", "That invitation is not valid. Ask for a new link.");
    return roster_load(call, id.text, roster);
}

Status roster_check_room(Call *call, const Roster *roster)
{
    Value most = value_get(colony_config(call->version), "max_members");
    return roster->members.count < most.integer
               ? OK
               : refuse_with(call, "colony_full", "That colony is full: it has room for {most}.", {"most", most});
}

Status roster_add(Call *call, Roster *roster)
{
    Value joined;
    TRY(roster_check_room(call, roster));
    TRY(roster_colonies(call, call->player, &joined));
    if (joined.count >= MAX_JOINED)
        return refuse_with(call, "too_many_colonies", "You can be in at most {most} colonies.",
                           {"most", v_int(MAX_JOINED)});
    value_push(call->arena, &roster->members, v_text(call->player));
    TRY(tx_put(call->tx, &COLONY_MEMBERSHIPS, KEY(call->tx, "%s/%s", call->player, roster->id), v_bool(true)));
    return roster_save(call, roster);
}

Status roster_remove(Call *call, Roster *roster, const char *player)
{
    Value staying = V_EMPTY_LIST;
    EACH_ITEM (member, roster->members)
        if (!text_equal(member->text, player))
            value_push(call->arena, &staying, *member);
    roster->members = staying;
    TRY(tx_delete(call->tx, &COLONY_MEMBERSHIPS, KEY(call->tx, "%s/%s", player, roster->id)));
    return roster_save(call, roster);
}

Status roster_revoke(Call *call, Roster *roster)
{
    if (roster->invite)
        TRY(tx_delete(call->tx, &COLONY_INVITES, roster->invite));
    roster->invite = NULL;
    return roster_save(call, roster);
}

Status roster_invite(Call *call, Roster *roster)
{
    if (roster->invite)
        return OK;
    roster->invite = arena_copy(call->arena, call_new_id(call), INVITE_LENGTH);
    TRY(tx_put(call->tx, &COLONY_INVITES, roster->invite, v_text(roster->id)));
    return roster_save(call, roster);
}

Status roster_colonies(Call *call, const char *player, Value *ids)
{
    *ids = V_EMPTY_LIST;
    Scan scan = {&COLONY_MEMBERSHIPS, KEY(call->tx, "%s/", player)};
    while (scan_next(call->tx, &scan))
        value_push(call->arena, ids, v_text(scan.key + strlen(scan.prefix)));
    return scan.status;
}

Status roster_members(Call *call, const Roster *roster, Value *members)
{
    *members = V_EMPTY_LIST;
    EACH_ITEM (id, roster->members) {
        Value player;
        TRY(player_object(call, id->text, &player));
        value_push(call->arena, members, player);
    }
    return OK;
}

Status roster_language(Call *call, const Roster *roster, const char **language)
{
    Account founder;
    TRY(account_load(call, roster->founder, &founder));
    *language = roster->language ? roster->language : founder.locale ? founder.locale : ENGLISH;
    return OK;
}

Status roster_object(Call *call, const Roster *roster, Value *colony)
{
    const char *language;
    TRY(roster_language(call, roster, &language));
    Value founder;
    TRY(player_object(call, roster->founder, &founder));
    *colony = value_object(call->arena, "Colony",
                           V_MAP({"id", v_text(roster->id)}, {"name", v_text(roster->name)}, {"founder", founder},
                                 {"language", v_text(language)}));
    return OK;
}
