#include "game/colony/visits.h"

#include "game/colony/balance.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/queries.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/quests.h"
#include "game/colony/views.h"
#include "kernel/time/time.h"

const Table COLONY_STORIES = {"colony_story", 1}; /* colony/person → {lore, plea, source} */

static const char *story_key(Call *call, const Room *room, int64_t person)
{
    return KEY(call->tx, "%s/%s", room->id, key_number(call->arena, person));
}

Status visits_add_story(Call *call, const Room *room, int32_t person, Value *shown)
{
    Value story;
    TRY(tx_get(call->tx, &COLONY_STORIES, story_key(call, room, person), &story));
    value_add_all(call->arena, shown, story);
    return OK;
}

Status visits_forget_story(Call *call, const Room *room, int32_t person)
{
    return tx_delete(call->tx, &COLONY_STORIES, story_key(call, room, person));
}

/* `type` is the input. */
static Status bring(Call *call, Room *room, const char *type, Value who)
{
    Value input;
    TRY(balance_person(call, who, &input));
    TRY(colony_input(call, room, type, input));
    int64_t id = colony_of(room)->newcomers;
    call->result = v_text(arena_format(call->arena, "%d", (int)id));
    if (!value_has(who, "lore"))
        return OK;
    return tx_put(call->tx, &COLONY_STORIES, story_key(call, room, id),
                  V_MAP({"lore", value_get(who, "lore")}, {"plea", value_get(who, "plea")},
                        {"source", value_get(who, "source")}));
}

Status visits_admit(Call *call, Room *room, Value who)
{
    return bring(call, room, "visit", who);
}

static Status lua_recruit(Call *call)
{
    Room *room;
    TRY(queries_open_self(call, &room));
    return bring(call, room, "recruit", arg(call, "who"));
}

static Status admin_recruit(Call *call)
{
    Room *room;
    TRY(room_open(call, &COLONY_ROOM, arg_text(call, "colony"), &room));
    TRY(bring(call, room, "recruit", call->args));
    return call_return(call, V_MAP({"colonist", call->result}, {"name", arg(call, "name")}));
}

static Status deliver(Call *call)
{
    Here here;
    TRY(presence_here(call, &here));
    int32_t id = view_slot(arg_text(call, "visitor"), INT32_MAX);
    const Guest *guest = guests_find(here.colony, id);
    Guest before = guest ? *guest : (Guest){0};
    TRY(colony_input(call, here.room, "deliver", V_MAP({"visitor", v_int(id)})));
    guest = guests_find(here.colony, id);
    int32_t handed = guest ? guest->quest.tally : before.quest.amount;
    TRY(call_return(call, V_MAP({"visitor", arg(call, "visitor")}, {"name", v_text(before.person.name)},
                                {"resource", v_text(quest_target(here.colony, &before.quest))},
                                {"amount", v_int(handed - before.quest.tally)})));
    return news_tell(call, here.room, "delivered", call->result);
}

static Status list_visitors(Call *call)
{
    Room *room;
    TRY(queries_open_self(call, &room));
    const Colony *colony = colony_of(room);
    call->result = V_EMPTY_LIST;
    EACH_GUEST (const Guest, guest, colony) {
        const Quest *quest = &guest->quest;
        Value shown = view_guest(call->arena, colony, guest);
        TRY(visits_add_story(call, room, guest->id, &shown));
        value_add_all(call->arena, &shown,
                      V_MAP({"traits", kinds_traits_of(call, &guest->person)},
                            {"came_at", time_to_script(colony_time_ms(room, guest->came_at))},
                            {"leaves_at", time_to_script(colony_time_ms(room, guest->leaves_at))},
                            {"progress", v_int(guest->ready ? quest->amount : quest_progress(colony, quest))}));
        value_push(call->arena, &call->result, shown);
    }
    return OK;
}

const Command VISIT_COMMANDS[] = {
    {"colony.deliver", "Hands a visitor what they ask for from the Mill, or as much of it as there is.", deliver,
     FIELDS({"visitor", SCHEMA_NAME, "Their id."}), "`visitor`, `name`, `resource`, `amount`"},
    {"colony.recruit", "Moves a colonist into a free bed.", admin_recruit, FIELDS(COLONY_FIELD, PERSON_FIELDS),
     "`colonist`, `name`", ADMIN},
    {NULL},
};

const Function VISIT_FUNCTIONS[] = {
    {"Colony:visitors", "Who is waiting at its tavern.", list_visitors, PHASE_READ, FIELDS(SELF("Colony")),
     "Visitor[]"},
    {"Colony:recruit", "Moves a colonist in and returns their id, or refuses with `no_bed`.", lua_recruit, PHASE_WRITE,
     FIELDS(SELF("Colony"), {"who", SCHEMA_RECORD, .type_name = "Recruit", .fields = FIELDS(PERSON_FIELDS)}), "string"},
    {NULL},
};
