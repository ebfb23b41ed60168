#include "game/visitor/queue.h"

#include "game/ai/ai.h"
#include "game/colony/sim/guests.h"
#include "game/visitor/author.h"
#include "game/visitor/draft.h"

#define REST_MS (10 * MINUTE_MS)

const Table VISITOR_QUEUES = {"visitor_queue", 1}; /* colony → a Queue */

Status queue_load(Call *call, const char *colony, Queue *queue)
{
    Value row;
    TRY(tx_get(call->tx, &VISITOR_QUEUES, colony, &row));
    *queue = (Queue){.ready = value_has(row, "ready") ? value_get(row, "ready") : V_EMPTY_LIST,
                     .number = value_int(row, "number"),
                     .asking = value_bool(row, "asking"),
                     .seen_ms = value_int(row, "seen_ms"),
                     .rest_ms = value_int(row, "rest_ms"),
                     .latest = value_has(row, "latest") ? value_get(row, "latest") : V_EMPTY_MAP};
    return OK;
}

Status queue_save(Call *call, const char *colony, const Queue *queue)
{
    return tx_put(call->tx, &VISITOR_QUEUES, colony,
                  V_MAP({"ready", queue->ready}, {"number", v_int(queue->number)}, {"asking", v_bool(queue->asking)},
                        {"seen_ms", v_int(queue->seen_ms)}, {"rest_ms", v_int(queue->rest_ms)},
                        {"latest", queue->latest}));
}

static Value config_of(const Call *call)
{
    return version_config(call->version, "visitor");
}

static bool uses_model(const Call *call)
{
    return !text_equal(ai_provider(call->version), AI_BUILTIN);
}

static Status brief_for(Call *call, const Room *room, const Queue *queue, Value *brief)
{
    Value expected = V_EMPTY_LIST;
    EACH_ITEM (entry, queue->ready)
        value_push(call->arena, &expected, value_get(*entry, "draft"));
    return author_brief(call, room, queue->number, expected, brief);
}

static Value language_of(Value brief)
{
    return value_get(value_get(brief, "colony"), "language");
}

static void give_up(Call *call, Queue *queue, const char *failure)
{
    queue->asking = false;
    queue->rest_ms = call->now_ms + REST_MS;
    value_set(call->arena, &queue->latest, "failure", v_text(failure));
}

static Status ask_model(Call *call, Queue *queue, Value brief, bool roomier)
{
    Value prompt, id = value_get(value_get(brief, "colony"), "id");
    if (!value_get(brief, "quests").count) {
        give_up(call, queue, "there is no quest that the colony can be set");
        return OK;
    }
    TRY(author_prompt(call, brief, value_get(queue->latest, "rejections"), &prompt));
    value_set(call->arena, &queue->latest, "prompt", prompt);
    queue->asking = true;
    return ai_ask(call, (Question){id.text, value_text(prompt, "system"), value_text(prompt, "user"),
                                   draft_json_schema(call, author_palette(call->version)), roomier, "visitor.written",
                                   V_MAP({"colony", id}, {"language", language_of(brief)},
                                         {"source", v_text(ai_provider(call->version))})});
}

Status queue_ask(Call *call, const Room *room, Queue *queue)
{
    Value brief;
    queue->number++;
    queue->latest = value_copy(call->arena, V_MAP({"rejections", V_EMPTY_LIST}));
    TRY(brief_for(call, room, queue, &brief));
    return ask_model(call, queue, brief, false);
}

Status queue_fill(Call *call, const Room *room, Queue *queue)
{
    bool is_wanted = uses_model(call) && guests_inn(colony_of(room)) && !queue->asking &&
                     queue->ready.count < value_int(config_of(call), "ahead") && call->now_ms >= queue->rest_ms &&
                     call->now_ms - queue->seen_ms < value_int(config_of(call), "idle_after");
    return is_wanted ? queue_ask(call, room, queue) : OK;
}

static Status judge(Call *call, const Room *room, Queue *queue, Value result)
{
    Value brief, draft = value_get(result, "answer"), rejections = value_get(queue->latest, "rejections");
    const char *reason = value_text(result, "flaw");
    TRY(brief_for(call, room, queue, &brief));
    Status status = reason ? OK : draft_check(call, author_palette(call->version), brief, &draft);
    if (!reason && !status.error) {
        value_push(call->arena, &queue->ready,
                   value_copy(call->arena, V_MAP({"draft", draft}, {"source", value_get(arg(call, "data"), "source")},
                                                 {"language", value_get(arg(call, "data"), "language")})));
        queue->asking = false;
        return queue_fill(call, room, queue);
    }
    TRY(ai_count(call, "rejections"));
    value_push(call->arena, &rejections, v_text(reason ? reason : status.error->message));
    value_set(call->arena, &queue->latest, "rejections", rejections);
    if (rejections.count < value_int(config_of(call), "attempts"))
        return ask_model(call, queue, brief, value_bool(result, "cut_short"));
    give_up(call, queue, "every attempt was rejected");
    return OK;
}

Status queue_hear(Call *call)
{
    Value result = arg(call, "result");
    Room *room;
    Queue queue;
    Status opened = room_open(call, &COLONY_ROOM, value_text(arg(call, "data"), "colony"), &room);
    if (opened.error)
        return status_is(opened, "no_such_room") ? OK : opened;
    TRY(queue_load(call, room->id, &queue));
    value_set(call->arena, &queue.latest, "usd",
              v_number(value_number(queue.latest, "usd") + value_number(result, "usd")));
    if (result.type == VALUE_NULL || !author_exists(call->version))
        give_up(call, &queue, "the server stopped, or changed its mods, meanwhile");
    else if (value_has(result, "failure"))
        give_up(call, &queue, value_text(result, "failure"));
    else
        TRY(judge(call, room, &queue, result));
    return queue_save(call, room->id, &queue);
}

/* The town has changed since they were written, and so may the catalogues. */
Status queue_take(Call *call, const Room *room, Queue *queue, Value *person)
{
    Value brief, draft, palette = author_palette(call->version);
    *person = V_NULL;
    TRY(author_brief(call, room, queue->number + 1, V_EMPTY_LIST, &brief));
    while (queue->ready.count) {
        Value entry = queue->ready.items[0];
        queue->ready = (Value){VALUE_LIST, .count = queue->ready.count - 1, .items = queue->ready.items + 1};
        draft = value_get(entry, "draft");
        if (text_equal(value_text(entry, "language"), language_of(brief).text) &&
            !draft_check(call, palette, brief, &draft).error) {
            *person = draft_person(call->arena, palette, draft, value_text(entry, "source"));
            return OK;
        }
        TRY(ai_count(call, "rejections"));
    }
    if (!value_get(brief, "quests").count)
        return OK;
    queue->number++;
    TRY(author_invent(call, brief, &draft));
    *person = draft_person(call->arena, palette, draft, AI_BUILTIN);
    return uses_model(call) ? ai_count(call, "fallbacks") : OK;
}
