#include "game/colony/deletion.h"

#include "game/colony/journal.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/stories.h"
#include "game/colony/webhook.h"
#include "kernel/time/timers.h"

enum { ROWS_PER_SLICE = 500 };

static Status erase_soon(Call *call, const char *colony)
{
    return timer_set(call, "colony.erase", colony, call->now_ms, V_NULL);
}

Status deletion_begin(Call *call, const Room *room, Roster *roster)
{
    while (roster->members.count) {
        const char *member = roster->members.items[0].text;
        TRY(presence_evict(call, room, member));
        TRY(roster_remove(call, roster, member));
    }
    TRY(roster_revoke(call, roster));
    TRY(roster_free_founding(call, roster->creator));
    TRY(webhook_disconnect(call, roster->id));
    return erase_soon(call, roster->id);
}

Status deletion_check_abandoned(Call *call)
{
    Roster roster;
    TRY(roster_load(call, value_text(arg(call, "colony"), "id"), &roster));
    return roster.members.count ? OK : erase_soon(call, roster.id);
}

/* Opening it may have made news, whose listeners run after this and must still find it. It then goes in the next turn.
 */
static Status erase_room(Call *call, Room *room)
{
    if (((const ColonyRoom *)room->state)->held_turn == call->turn->number)
        return OK;
    TRY(timer_cancel(call, "colony.wake", room->id));
    TRY(tx_delete(call->tx, &COLONY_ROSTERS, room->id));
    return room_delete(call, room);
}

static Status erase_rows(Call *call, const Table *table, const char *colony, int32_t *budget)
{
    SCRATCH(row);
    Scan scan = {table, KEY(call->tx, "%s/", colony), .scratch = &row};
    for (; *budget && scan_next(call->tx, &scan); --*budget)
        TRY(tx_delete(call->tx, table, scan.key));
    return scan.status;
}

/* The state goes before its journal, so an audit never finds one without the other. */
Status deletion_erase(Call *call)
{
    const char *colony = call->timer->key;
    Room *room;
    Status status = room_open(call, &COLONY_ROOM, colony, &room);
    if (!status_is(status, "no_such_room")) {
        TRY(status);
        TRY(erase_room(call, room));
        return erase_soon(call, colony);
    }
    int32_t budget = ROWS_PER_SLICE;
    TRY(erase_rows(call, &COLONY_STORIES, colony, &budget));
    TRY(erase_rows(call, &COLONY_JOURNAL, colony, &budget));
    return budget ? OK : erase_soon(call, colony);
}

static Status delete_colony(Call *call)
{
    Here here;
    Roster roster;
    Value members;
    TRY(presence_as_founder(call, &here, &roster));
    if (!text_equal(arg_text(call, "name"), roster.name))
        return refuse_with(call, "wrong_colony_name", "To delete the colony, type its name exactly: {name}",
                           {"name", v_text(roster.name)});
    TRY(roster_members(call, &roster, &members));
    TRY(deletion_begin(call, here.room, &roster));
    return news_tell(call, here.room, "deleted", V_MAP({"members", members}));
}

const Command DELETION_COMMANDS[] = {
    {"colony.delete", "For the founder: deletes the colony for good, which frees its founding.", delete_colony,
     FIELDS({"name", SCHEMA_LINE, "Its name, to show that this one is meant.", .max = MAX_COLONY_NAME_LENGTH})},
    {NULL},
};
