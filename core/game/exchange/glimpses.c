#include "game/exchange/glimpses.h"

#include "base/json.h"

/* Nothing tells of a screen's closing. So an answer that has not been read for a while has its screens drawn again,
 * and is forgotten if none then reads it. */
enum { TICK_MS = 1000, PROBE_AFTER_TICKS = 20, FORGET_AFTER_TICKS = 25 };

static const Table GLIMPSED = {"glimpse", 1}; /* has no rows */

struct Glimpses {
    Host *host;
    Link *link;
    Map all; /* key → Glimpse */
    Trigger *tick, *fetch_new;
    uint64_t doubts;
};

typedef struct Glimpse {
    Glimpses *glimpses;
    char key[ID_SIZE], digest[ID_SIZE];
    Procedure procedure;
    Arena asked, answered;
    Value args, result;
    uint64_t doubts; /* when it was last fetched, or 0 */
    int unread_ticks;
    bool fetching;
} Glimpse;

static void free_glimpse(void *data)
{
    Glimpse *glimpse = data;
    arena_free(&glimpse->asked);
    arena_free(&glimpse->answered);
    free(glimpse);
}

static Status note_change(Call *call)
{
    call_note_change(call, &GLIMPSED, call->data);
    return OK;
}

static void redraw(const Glimpse *glimpse)
{
    if (!glimpse->glimpses->host->stopping)
        host_transact(glimpse->glimpses->host, "the exchange", note_change, glimpse->key);
}

static void fetched(void *data, Status status, Value result)
{
    SCRATCH(arena);
    Glimpse *glimpse = data;
    glimpse->fetching = false;
    if (status.error) {
        glimpse->doubts = 1;
        return;
    }
    Value json = json_encode(&arena, result);
    const char *digest = id_of(&arena, json.text, json.count);
    if (text_equal(digest, glimpse->digest))
        return;
    TEXT_STORE(glimpse->digest, digest);
    arena_free(&glimpse->answered);
    glimpse->result = value_copy(&glimpse->answered, result);
    redraw(glimpse);
}

static void refresh(Glimpse *glimpse)
{
    Glimpses *glimpses = glimpse->glimpses;
    if (glimpse->fetching || glimpse->doubts == glimpses->doubts || link_status(glimpses->link).error)
        return;
    glimpse->fetching = true;
    glimpse->doubts = glimpses->doubts;
    link_run(glimpses->link, (Errand){glimpse->procedure, glimpse->args, .done = fetched, .data = glimpse});
}

static void fetch_new(void *data)
{
    MAP_EACH (entry, &((Glimpses *)data)->all)
        if (!((const Glimpse *)entry->value)->doubts)
            refresh(entry->value);
}

static void tick(void *data)
{
    Glimpses *glimpses = data;
    MAP_EACH (entry, &glimpses->all) {
        Glimpse *glimpse = entry->value;
        if (++glimpse->unread_ticks == PROBE_AFTER_TICKS)
            redraw(glimpse);
        if (glimpse->unread_ticks >= FORGET_AFTER_TICKS && !glimpse->fetching) {
            redraw(glimpse);
            free_glimpse(map_remove(&glimpses->all, glimpse->key));
        } else {
            refresh(glimpse);
        }
    }
    if (glimpses->all.count)
        trigger_set(glimpses->tick, TICK_MS);
}

static void forget_oldest(Glimpses *glimpses)
{
    MAP_EACH (entry, &glimpses->all) {
        if (!((const Glimpse *)entry->value)->fetching) {
            free_glimpse(map_remove(&glimpses->all, entry->key));
            return;
        }
    }
}

Value glimpses_read(Glimpses *glimpses, Call *call, Procedure procedure, Value args)
{
    const char *question = arena_format(call->arena, "%p %s", (void *)procedure, json_encode(call->arena, args).text);
    const char *key = id_of(call->arena, question, strlen(question));
    tx_note_read(call->tx, &GLIMPSED, key);
    Glimpse *glimpse = map_get(&glimpses->all, key);
    if (!glimpse) {
        if (glimpses->all.count >= GLIMPSES_MAX)
            forget_oldest(glimpses);
        glimpse = NEW(Glimpse);
        *glimpse = (Glimpse){glimpses, .procedure = procedure};
        glimpse->args = value_copy(&glimpse->asked, args);
        TEXT_STORE(glimpse->key, key);
        map_put(&glimpses->all, key, glimpse);
        trigger_soon(glimpses->fetch_new, 0);
        trigger_soon(glimpses->tick, TICK_MS);
    }
    glimpse->unread_ticks = 0;
    return value_copy(call->arena, glimpse->result);
}

void glimpses_doubt(Glimpses *glimpses)
{
    glimpses->doubts++;
}

Glimpses *glimpses_new(Host *host, Link *link)
{
    Glimpses *glimpses = NEW(Glimpses);
    *glimpses = (Glimpses){host, link, .doubts = 2};
    glimpses->tick = trigger_timer(host->loop, tick, glimpses);
    glimpses->fetch_new = trigger_timer(host->loop, fetch_new, glimpses);
    return glimpses;
}

void glimpses_free(Glimpses *glimpses)
{
    if (!glimpses)
        return;
    map_free(&glimpses->all, free_glimpse);
    trigger_free(glimpses->tick);
    trigger_free(glimpses->fetch_new);
    free(glimpses);
}
