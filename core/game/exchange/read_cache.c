#include "game/exchange/read_cache.h"

#include "base/json.h"

/* Nothing tells of a screen's closing. So an answer that has not been read for a while has its screens drawn again,
 * and is forgotten if none then reads it. */
enum { TICK_MS = 1000, PROBE_AFTER_TICKS = 20, FORGET_AFTER_TICKS = 25 };

static const Table CACHED_READS = {"cached_read", 1}; /* has no rows */

struct ReadCache {
    Host *host;
    Link *link;
    Map all; /* key → CachedRead */
    Trigger *tick, *fetch_new;
    uint64_t generation; /* counts invalidations, from 2 */
};

typedef struct CachedRead {
    ReadCache *cache;
    char key[ID_SIZE], digest[ID_SIZE];
    Procedure procedure;
    Arena asked, answered;
    Value args, result;
    uint64_t generation; /* the cache's when it was last fetched: 0 before that, and 1 after a failure */
    int unread_ticks;
    bool fetching;
} CachedRead;

static void free_cached(void *data)
{
    CachedRead *cached = data;
    arena_free(&cached->asked);
    arena_free(&cached->answered);
    free(cached);
}

static Status note_change(Call *call)
{
    call_note_change(call, &CACHED_READS, call_data(call, char));
    return OK;
}

static void redraw(const CachedRead *cached)
{
    if (!cached->cache->host->stopping)
        host_transact(cached->cache->host, "the exchange", note_change, CALL_DATA(char, cached->key));
}

static void fetched(void *data, Status status, Value result)
{
    SCRATCH(arena);
    CachedRead *cached = data;
    cached->fetching = false;
    if (status.error) {
        cached->generation = 1;
        return;
    }
    Value json = json_encode(&arena, result);
    const char *digest = id_of(&arena, json.text, json.count);
    if (text_equal(digest, cached->digest))
        return;
    TEXT_STORE(cached->digest, digest);
    arena_free(&cached->answered);
    cached->result = value_copy(&cached->answered, result);
    redraw(cached);
}

static void refresh(CachedRead *cached)
{
    ReadCache *cache = cached->cache;
    if (cached->fetching || cached->generation == cache->generation || link_status(cache->link).error)
        return;
    cached->fetching = true;
    cached->generation = cache->generation;
    link_run(cache->link,
             (LinkRequest){.procedure = cached->procedure, .args = cached->args, .done = fetched, .data = cached});
}

static void fetch_new(void *data)
{
    MAP_EACH (entry, &((ReadCache *)data)->all)
        if (!((const CachedRead *)entry->value)->generation)
            refresh(entry->value);
}

static void tick(void *data)
{
    ReadCache *cache = data;
    MAP_EACH (entry, &cache->all) {
        CachedRead *cached = entry->value;
        if (++cached->unread_ticks == PROBE_AFTER_TICKS)
            redraw(cached);
        if (cached->unread_ticks >= FORGET_AFTER_TICKS && !cached->fetching) {
            redraw(cached);
            free_cached(map_remove(&cache->all, cached->key));
        } else {
            refresh(cached);
        }
    }
    if (cache->all.count)
        trigger_set(cache->tick, TICK_MS);
}

static void forget_oldest(ReadCache *cache)
{
    MAP_EACH (entry, &cache->all) {
        if (!((const CachedRead *)entry->value)->fetching) {
            free_cached(map_remove(&cache->all, entry->key));
            return;
        }
    }
}

Value read_cache_get(ReadCache *cache, Call *call, Procedure procedure, Value args)
{
    const char *question = arena_format(call->arena, "%p %s", (void *)procedure, json_encode(call->arena, args).text);
    const char *key = id_of(call->arena, question, strlen(question));
    tx_note_read(call->tx, &CACHED_READS, key);
    CachedRead *cached = map_get(&cache->all, key);
    if (!cached) {
        if (cache->all.count >= READ_CACHE_MAX)
            forget_oldest(cache);
        cached = NEW(CachedRead);
        *cached = (CachedRead){.cache = cache, .procedure = procedure};
        cached->args = value_copy(&cached->asked, args);
        TEXT_STORE(cached->key, key);
        map_put(&cache->all, key, cached);
        trigger_soon(cache->fetch_new, 0);
        trigger_soon(cache->tick, TICK_MS);
    }
    cached->unread_ticks = 0;
    return value_copy(call->arena, cached->result);
}

void read_cache_invalidate(ReadCache *cache)
{
    cache->generation++;
}

ReadCache *read_cache_new(Host *host, Link *link)
{
    ReadCache *cache = NEW(ReadCache);
    *cache = (ReadCache){.host = host, .link = link, .generation = 2};
    cache->tick = trigger_timer(host->loop, tick, cache);
    cache->fetch_new = trigger_timer(host->loop, fetch_new, cache);
    return cache;
}

void read_cache_free(ReadCache *cache)
{
    if (!cache)
        return;
    map_free(&cache->all, free_cached);
    trigger_free(cache->tick);
    trigger_free(cache->fetch_new);
    free(cache);
}
