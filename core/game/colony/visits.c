#include "game/colony/visits.h"

#include "game/colony/balance.h"
#include "game/colony/kinds.h"
#include "game/colony/news.h"
#include "game/colony/presence.h"
#include "game/colony/sim/guests.h"
#include "game/colony/sim/quests.h"
#include "game/colony/stories.h"
#include "game/colony/views.h"
#include "kernel/time/time.h"

/* `type` is the input. */
static Status bring(Call *call, Room *room, const char *type, Value who)
{
    Value input;
    TRY(balance_person(call, who, &input));
    TRY(colony_input(call, room, type, input));
    int64_t id = colony_of(room)->newcomers;
    call->result = v_text(arena_format(call->arena, "%d", (int)id));
    return value_has(who, "lore") ? stories_save(call, room, (int32_t)id, who) : OK;
}

Status visits_admit(Call *call, Room *room, Value who)
{
    return bring(call, room, "visit", who);
}

static Status lua_recruit(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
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

static Status advance_quests(Call *call)
{
    Room *room;
    const char *type = arg_text(call, "type");
    if (!version_find(call->version, VISITOR_QUESTS, type))
        return mistake(call, "no mod defines the visitors' quest \"%s\"%s", type,
                       version_hint(call->arena, call->version, VISITOR_QUESTS, type));
    TRY(colony_open_self(call, &room));
    bool is_awaited = false;
    EACH_GUEST (const Guest, guest, colony_of(room))
        is_awaited |= guest_awaits(guest, type);
    call->result = v_bool(is_awaited);
    return is_awaited
               ? colony_input(call, room, "progress", V_MAP({"quest", v_text(type)}, {"amount", arg(call, "amount")}))
               : OK;
}

static Status define_quest(Call *call)
{
    const char *id = arg_text(call, "id");
    for (const char *const *name = QUEST_NAMES; *name; name++)
        if (text_equal(*name, id))
            return mistake(call, "\"%s\" is one of the colony's own types of quest", id);
    return kinds_define(call);
}

static Status list_visitors(Call *call)
{
    Room *room;
    TRY(colony_open_self(call, &room));
    const Colony *colony = colony_of(room);
    call->result = V_EMPTY_LIST;
    EACH_GUEST (const Guest, guest, colony) {
        const Quest *quest = &guest->quest;
        Value shown = view_guest(call->arena, colony, guest);
        TRY(stories_add_to(call, room, guest->id, &shown));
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
    {"visitor_quest", "Defines a type of quest that visitors can set, whose progress this mod reports.", define_quest,
     PHASE_LOAD, FIELDS({"id", SCHEMA_NAME}), .data = FUNCTION_DATA(char, VISITOR_QUESTS)},
    {"Colony:advance_quests",
     "Adds progress for each visitor who has set that type of quest, and says whether any has.", advance_quests,
     PHASE_WRITE,
     FIELDS(SELF("Colony"), {"type", SCHEMA_NAME, "From `gm.visitor_quest`."},
            {"amount", SCHEMA_INT, .min = 1, .max = MAX_STOCK, DEFAULT_INT(1)}),
     "boolean"},
    {"Colony:recruit", "Moves a colonist in and returns their id, or refuses with `no_bed`.", lua_recruit, PHASE_WRITE,
     FIELDS(SELF("Colony"), {"who", SCHEMA_RECORD, .type_name = "Recruit", .fields = FIELDS(PERSON_FIELDS)}), "string"},
    {NULL},
};
