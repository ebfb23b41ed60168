#include "game/visitor/preview.h"

#include "base/compose.h"
#include "base/files.h"
#include "base/log.h"
#include "game/ai/ai.h"
#include "game/visitor/author.h"
#include "game/visitor/queue.h"
#include "game/visitor/sample.h"
#include "kernel/lua/faults.h"
#include "kernel/subcommand/invocation.h"
#include "kernel/time/timers.h"

#include <stdio.h>
#include <unistd.h>

/* Noon, so that no run meets a new day's cap. */
#define START_MS (20458 * DAY_MS + 12 * HOUR_MS)

enum { POLL_MS = 10 };

typedef struct Preview {
    Invocation *invocation;
    Host host;
    const char *colony;
    Trigger *poll;
    double usd;
} Preview;

static Status open_queue(Call *call, Room **room, Queue *queue)
{
    TRY(room_open(call, &COLONY_ROOM, call_data(call, char), room));
    return queue_load(call, call_data(call, char), queue);
}

static Status commission(Call *call)
{
    Room *room;
    Queue queue;
    TRY(open_queue(call, &room, &queue));
    TRY(queue_ask(call, room, &queue));
    return queue_save(call, room->id, &queue);
}

static Status is_asking(Call *call)
{
    Queue queue;
    TRY(queue_load(call, call_data(call, char), &queue));
    return call_return(call, v_bool(queue.asking));
}

/* With builtin, the prompt is the one that a model would have been sent. */
static Status take(Call *call)
{
    Room *room;
    Queue queue;
    Value brief, prompt;
    TRY(open_queue(call, &room, &queue));
    TRY(author_brief(call, room, queue.number + 1, V_EMPTY_LIST, &brief));
    TRY(author_prompt(call, brief, V_EMPTY_LIST, &prompt));
    TRY(queue_take(call, room, &queue, &call->result));
    if (call->result.type == VALUE_NULL)
        return refusal(call->arena, "no_quest", "none of the mod's quests is possible for the sample town");
    TRY(call_add(call, "prompt", prompt));
    EACH_ENTRY (field, queue.latest)
        TRY(call_add(call, field->key, field->value));
    TRY(call_return(call, call->result));
    return queue_save(call, room->id, &queue);
}

static void stop_loop(void *data)
{
    loop_stop(((Preview *)data)->host.loop);
}

/* The town's clock stands still but for this, which lets retries fall due. */
static Status wait_for_model(Preview *preview)
{
    Host *host = &preview->host;
    for (bool asking = true; asking;) {
        SCRATCH(arena);
        trigger_set(preview->poll, POLL_MS);
        loop_run(host->loop);
        clock_advance(&host->clock, POLL_MS);
        timers_wake(host);
        Call call = {host, .arena = &arena, .data = CALL_DATA(char, preview->colony)};
        TRY(status_copy(preview->invocation->arena, call_transact(&call, is_asking)));
        if (faults_total(host))
            return fail(preview->invocation->arena, "script_error", "a script failed, as it says above");
        asking = call.result.boolean;
    }
    return OK;
}

static void show(Buffer *text, Value visitor, bool verbose)
{
    Value quest = value_get(visitor, "quest"), prompt = value_get(visitor, "prompt");
    if (verbose) {
        buffer_format(text, "Instructions:\n%s\nData:\n%s\n\n", value_text(prompt, "system"),
                      value_text(prompt, "user"));
        EACH_ITEM (reason, value_get(visitor, "rejections"))
            buffer_format(text, "Rejected: %s\n", reason->text);
    }
    if (value_has(visitor, "failure"))
        buffer_format(text, "Fell back, because %s\n", value_text(visitor, "failure"));
    buffer_format(text, "%s (%s), by %s\n  %s\n  \"%s\"\n  Quest: %s %d%s%s\n\n", value_text(visitor, "name"),
                  text_join(text->arena, value_get(visitor, "traits"), ", "), value_text(visitor, "source"),
                  value_text(visitor, "lore"), value_text(visitor, "plea"), value_text(quest, "type"),
                  (int)value_int(quest, "amount"), value_has(quest, "target") ? " " : "",
                  value_has(quest, "target") ? value_text(quest, "target") : "");
}

static Status write_one(Preview *preview, bool uses_model)
{
    Invocation *invocation = preview->invocation;
    bool verbose = value_bool(invocation->options, "verbose");
    SCRATCH(arena);
    Call call = {&preview->host, .arena = &arena, .data = CALL_DATA(char, preview->colony)};
    if (uses_model) {
        TRY(status_copy(invocation->arena, call_transact(&call, commission)));
        TRY(wait_for_model(preview));
    }
    TRY(status_copy(invocation->arena, call_transact(&call, take)));
    if (!verbose)
        value_set(&arena, &call.result, "prompt", V_NULL);
    preview->usd += value_number(call.result, "usd");
    show(&invocation->text, call.result, verbose);
    value_push(invocation->arena, &invocation->result, value_copy(invocation->arena, call.result));
    return OK;
}

static Status run(Preview *preview)
{
    Invocation *invocation = preview->invocation;
    Host *host = &preview->host;
    int64_t count = value_int(invocation->options, "count");
    TRY(host_open(invocation->arena, host, &invocation->setup, START_MS - value_int(invocation->options, "age")));
    if (!version_has_system(host->version, "visitor") || !author_exists(host->version))
        return refusal(invocation->arena, "system_off", "the visitor system is off, or no mod calls gm.visitor_author");
    bool uses_model = !text_equal(ai_provider(host->version), AI_BUILTIN);
    preview->poll = trigger_timer(host->loop, stop_loop, preview);
    TRY(sample_found(invocation->arena, host, invocation->options, &preview->colony));
    invocation->result = V_EMPTY_LIST;
    for (int64_t done = 0; done < count; done++) {
        if (uses_model && isatty(STDERR_FILENO))
            fprintf(stderr, "%d of %d\r", (int)done + 1, (int)count);
        TRY(write_one(preview, uses_model));
    }
    if (uses_model)
        buffer_format(&invocation->text, "Cost: $%.6f, or $%.6f each\n", preview->usd, preview->usd / (double)count);
    return OK;
}

Status visitor_preview(Invocation *invocation)
{
    Setup *setup = &invocation->setup;
    Preview preview = {invocation};
    log_omit_routine();
    setup->seed = (uint64_t)value_int(invocation->options, "seed") + 1;
    value_set(invocation->arena, &setup->overrides, "scripts.watch", v_text("false"));
    /* One town stands in for many, so only the server's cap applies. */
    value_set(invocation->arena, &setup->overrides, "ai.colony_cap", v_text("1000000"));
    TRY(folder_create_temporary(invocation->arena, &setup->data));
    Status status = status_copy(invocation->arena, run(&preview));
    if (preview.poll)
        trigger_free(preview.poll);
    host_close(&preview.host);
    folder_remove(setup->data);
    return status;
}
