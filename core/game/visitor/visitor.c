/* Visitors: who comes when a colony says that one is due. A mod describes them, and a model or that mod writes them. */
#include "game/colony/visits.h"
#include "game/visitor/author.h"
#include "game/visitor/preview.h"
#include "game/visitor/queue.h"
#include "game/visitor/traces.h"

static Status open_colony(Call *call, const char *id, Room **room, Queue *queue)
{
    TRY(room_open(call, &COLONY_ROOM, id, room));
    return queue_load(call, id, queue);
}

static Status arrive(Call *call)
{
    Room *room;
    Queue queue;
    Value person;
    if (!author_exists(call->version))
        return OK;
    TRY(open_colony(call, value_text(arg(call, "colony"), "id"), &room, &queue));
    TRY(queue_take(call, room, &queue, &person));
    if (person.type != VALUE_NULL)
        TRY(visits_admit(call, room, person));
    return queue_save(call, room->id, &queue);
}

/* A listener of its own, so that a broken prompt keeps no visitor away. */
static Status top_up(Call *call)
{
    Room *room;
    Queue queue;
    bool is_entry = value_has(call->args, "room");
    Value place = arg(call, is_entry ? "room" : "colony");
    if (!author_exists(call->version) || (is_entry && !text_equal(value_text(place, "kind"), COLONY_ROOM.name)))
        return OK;
    TRY(open_colony(call, value_text(place, "id"), &room, &queue));
    if (is_entry || !LIST_EMPTY(&room->avatars))
        queue.seen_ms = call->now_ms;
    TRY(queue_fill(call, room, &queue));
    return queue_save(call, room->id, &queue);
}

static Status forget_queue(Call *call)
{
    return tx_delete(call->tx, &VISITOR_QUEUES, value_text(arg(call, "room"), "id"));
}

static Status show_queue(Call *call)
{
    Room *room;
    Queue queue;
    TRY(open_colony(call, arg_text(call, "colony"), &room, &queue));
    return call_return(call, V_MAP({"ready", queue.ready}, {"asking", v_bool(queue.asking)}, {"latest", queue.latest}));
}

const System VISITOR_SYSTEM = {
    "visitor",
    "[Visitors](visitors.md) has how they are written, and how to change that.",
    .needs = NAMES("colony"),
    .commands =
        COMMANDS({"visitor.queue", "Who the model has written ahead for a colony, and how the latest went.", show_queue,
                  FIELDS(COLONY_FIELD), "`ready`, `asking`, `latest`: `prompt`, `rejections`, `usd`, `failure`", ADMIN,
                  .transient = true}),
    .functions = FUNCTION_LISTS(AUTHOR_FUNCTIONS),
    .classes = AUTHOR_CLASSES,
    .listeners = LISTENERS({"colony.visitor_due", arrive}, {"colony.visitor_due", top_up}, {"colony.built", top_up},
                           {"room.entered", top_up}, {"room.deleted", forget_queue}),
    .timers = TIMERS({"visitor.written", queue_hear}, {TRACES_FORGET_TIMER, traces_go_on_forgetting}),
    .subcommands = SUBCOMMANDS(
        {"visitor preview",
         "Writes visitors for a sample town, with the provider in the config. A model is paid as usual.",
         visitor_preview,
         FIELDS(
             {"count", SCHEMA_INT, "How many.", 1, 1000, DEFAULT_INT(3), .type_name = "N"},
             {"seed", SCHEMA_INT, "Of the town, and of builtin's visitors.", 0, 1e15, DEFAULT_INT(1), .type_name = "N"},
             {"language", SCHEMA_NAME, "The town's, such as pt-BR.", DEFAULT_TEXT("en"), .type_name = "ID"},
             {"age", SCHEMA_DURATION, "Of the town. At 65h it is winter.", 0, 30 * DAY_MS, DEFAULT_TEXT("20h"),
              .type_name = "TIME"},
             {"verbose", SCHEMA_BOOL, "Shows each prompt and rejection too.", .optional = true})}),
    .tables = TABLES(&VISITOR_QUEUES),
    .forget_player = traces_forget,
    .export_player = traces_export,
    .config =
        OF(SCHEMA_RECORD,
           .fields = FIELDS(
               {"ahead", SCHEMA_INT, "Visitors that a model writes ahead for each colony.", 1, 10, DEFAULT_INT(2)},
               {"attempts", SCHEMA_INT, "At one visitor, before `builtin` fills in.", 1, 10, DEFAULT_INT(3)},
               {"idle_after", SCHEMA_DURATION,
                "With no member there for this long, a colony's visitors cost nothing: `builtin` writes them.",
                MINUTE_MS, 365 * DAY_MS, DEFAULT_TEXT("3d")})),
};
