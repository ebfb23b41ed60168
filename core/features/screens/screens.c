#include "features/screens/screens.h"

#include "base/json.h"
#include "features/screens/readers.h"
#include "features/screens/view.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/callbacks.h"
#include "kernel/time/time.h"
#include "kernel/version/overrides.h"
#include "session/accounts.h"
#include "session/request.h"
#include "session/roles.h"

/* A burst of writes costs each screen one drawing. */
enum { BATCH_DELAY_MS = 30, SLICE_MS = 5 };

typedef struct Screens {
    Map by_player; /* player → Map from names to OpenScreens */
    Map stale;     /* a screen's name → Map from ids to OpenScreens, never empty. The names take turns */
    Map timed;     /* id → OpenScreen that has a `due_ms` */
    Readers readers;
    Trigger *refresh_timer, *due_timer;
} Screens;

typedef struct OpenScreen {
    Screens *screens;
    Arena arena;
    const char *id, *player, *name;
    Value args, reads;
    const char *view_hash; /* of what the client has */
    int64_t due_ms;        /* when it goes out of date by itself, or 0 */
} OpenScreen;

/* One run of a screen's function. */
typedef struct Drawing {
    Arena *arena;
    const char *name;
    Value args, reads, view;
    Map seen;
    const char *view_hash;
    int64_t due_ms;
} Drawing;

static Screens *screens_of(const Host *host)
{
    return host_state(host, &SCREENS_SYSTEM);
}

static void mark_stale(void *data)
{
    OpenScreen *screen = data;
    Map *stale = &screen->screens->stale;
    if (!map_get(stale, screen->name))
        map_put(stale, screen->name, NEW(Map));
    map_put(map_get(stale, screen->name), screen->id, screen);
    trigger_soon(screen->screens->refresh_timer, BATCH_DELAY_MS);
}

static void mark_fresh(const OpenScreen *screen)
{
    Map *stale = &screen->screens->stale, *same = map_get(stale, screen->name);
    if (!same || !map_remove(same, screen->id) || same->count)
        return;
    map_free(same, NULL);
    free(map_remove(stale, screen->name));
}

static void changed(Host *host, const char *key)
{
    readers_visit(&screens_of(host)->readers, key, mark_stale);
}

static void free_screen(void *data)
{
    OpenScreen *screen = data;
    if (!screen)
        return;
    readers_remove(&screen->screens->readers, screen->reads, screen->id);
    mark_fresh(screen);
    map_remove(&screen->screens->timed, screen->id);
    arena_free(&screen->arena);
    free(screen);
}

static void free_screens(void *open)
{
    if (open)
        map_free(open, free_screen);
    free(open);
}

static void store_open_screen(Call *call)
{
    const Drawing *drawing = call_data(call, Drawing);
    Screens *screens = screens_of(call->host);
    if (!map_get(&screens->by_player, call->player))
        map_put(&screens->by_player, call->player, NEW(Map));
    Map *open = map_get(&screens->by_player, call->player);
    free_screen(map_remove(open, drawing->name));
    OpenScreen *screen = NEW(OpenScreen);
    Arena *arena = &screen->arena;
    screen->screens = screens;
    screen->id = arena_format(arena, "%s/%s", call->player, drawing->name);
    screen->player = arena_text(arena, call->player);
    screen->name = arena_text(arena, drawing->name);
    screen->args = value_copy(arena, drawing->args);
    screen->reads = value_copy(arena, drawing->reads);
    screen->view_hash = arena_text(arena, drawing->view_hash);
    map_put(open, screen->name, screen);
    readers_add(&screens->readers, screen->reads, screen->id, screen);
    screen->due_ms = drawing->due_ms;
    if (screen->due_ms) {
        map_put(&screens->timed, screen->id, screen);
        trigger_soon(screens->due_timer, SECOND_MS);
    }
}

static void note_read(void *data, const char *key)
{
    Drawing *drawing = data;
    if (drawing->reads.count > SCREEN_MAX_READS || map_get(&drawing->seen, key))
        return;
    map_put(&drawing->seen, key, drawing);
    value_push(drawing->arena, &drawing->reads, v_text(arena_text(drawing->arena, key)));
}

void screen_redraw_at(Call *call, int64_t at_ms)
{
    Drawing *drawing = call->tx->observe == note_read ? call->tx->observe_data : NULL;
    if (drawing && at_ms > call->now_ms && (!drawing->due_ms || at_ms < drawing->due_ms))
        drawing->due_ms = at_ms;
}

static Status lua_redraw_at(Call *call)
{
    screen_redraw_at(call, time_from_script(arg(call, "time")));
    return OK;
}

static Status run_screen(Call *call)
{
    Drawing *drawing = call_data(call, Drawing);
    /* The account holds their language and roles, so every screen reads it. */
    Value player, args = drawing->args;
    TRY(player_object(call, call->player, &player));
    const Definition *screen = version_find(call->version, "screen", drawing->name);
    if (!screen)
        return refuse(call, "unknown_screen", "That screen does not exist.");
    if (value_has(screen->data, "role"))
        TRY(role_require(call, call->player, value_text(screen->data, "role")));
    TRY(schema_check_fields(call->arena, screen->args, "args", &args));
    TRY(script_call(call, screen->function, V_LIST(player, args), &drawing->view));
    for (const Definition *change = version_find(call->version, SCREEN_CHANGE, screen->name);
         change && drawing->view.type != VALUE_NULL; change = change->next)
        TRY(script_call(call, change->function, V_LIST(player, args, drawing->view), &drawing->view));
    if (drawing->reads.count > SCREEN_MAX_READS)
        return mistake(call, "%s: a screen may read at most %d keys; a scan counts as one", screen->function->where,
                       SCREEN_MAX_READS);
    return view_finish(call, screen, &drawing->view);
}

/* A screen declares nothing about what it depends on. The transaction reports each key and scanned prefix that the
 * function reads, and a commit to any of them marks the screen stale. Each drawing replaces that list, since other data
 * may lead it to read other keys. One that fails keeps what it had read by then, which includes whatever made it fail.
 */
static Status draw(Call *call, Drawing *drawing)
{
    Call inner = *call;
    inner.data = CALL_DATA(Drawing, drawing);
    Tx *tx = call->tx;
    tx->read_only = true;
    tx->observe = note_read;
    tx->observe_data = drawing;
    Status status = call_attempt(&inner, run_screen);
    tx->read_only = false;
    tx->observe = NULL;
    map_free(&drawing->seen, NULL);
    return status;
}

static Drawing *drawing_new(Call *call, const char *name, Value args)
{
    Drawing *drawing = ARENA_NEW(call->arena, Drawing);
    *drawing = (Drawing){.arena = call->arena,
                         .name = arena_text(call->arena, name),
                         .args = value_copy(call->arena, args),
                         .reads = V_EMPTY_LIST};
    return drawing;
}

static const char *hash_of(Arena *arena, Value content)
{
    Value json = json_encode(arena, content);
    return id_of(arena, json.text, json.count);
}

static Status open_screen(Call *call)
{
    const Map *open = map_get(&screens_of(call->host)->by_player, call->player);
    if (open && open->count >= SCREENS_MAX_OPEN && !map_get(open, arg_text(call, "name")))
        return refusal(call->arena, "too_many_screens", "at most %d screens can be open; close one", SCREENS_MAX_OPEN);

    Drawing *drawing = drawing_new(call, arg_text(call, "name"), arg(call, "args"));
    TRY(draw(call, drawing));
    drawing->view_hash = hash_of(call->arena, drawing->view);
    call_on_commit(call, store_open_screen, CALL_DATA(Drawing, drawing));
    return call_add(call, "view", drawing->view);
}

static Status redraw(Call *call)
{
    const OpenScreen *screen = call_data(call, OpenScreen);
    call->player = arena_text(call->arena, screen->player);
    Drawing *drawing = drawing_new(call, screen->name, screen->args);
    Status status = draw(call, drawing);
    Value content = drawing->view;
    if (status.error)
        content = value_get(
            outcome_of(call, call->player, arena_format(call->arena, "the screen %s", screen->name), status, V_NULL),
            "error");
    drawing->view_hash = hash_of(call->arena, content);
    if (!text_equal(drawing->view_hash, screen->view_hash))
        TRY(call_send(call, call->player, "screen",
                      V_MAP({"name", v_text(drawing->name)}, {status.error ? "error" : "view", content})));
    call_on_commit(call, store_open_screen, CALL_DATA(Drawing, drawing));
    const Definition *definition = version_find(call->version, "screen", drawing->name);
    call->turn->payer = definition ? definition->mod : NULL;
    return OK;
}

void screens_notice_time(Host *host)
{
    int64_t now_ms = clock_now_ms(&host->clock);
    MAP_EACH (entry, &screens_of(host)->timed)
        if (((const OpenScreen *)entry->value)->due_ms <= now_ms)
            mark_stale(entry->value);
}

static void on_due_timer(void *data)
{
    screens_notice_time(data);
    if (screens_of(data)->timed.count)
        trigger_set(screens_of(data)->due_timer, SECOND_MS);
}

/* The names take turns, so a screen that a thousand players have open cannot hold up one that a single player has. A
 * mod that has used up its share of time is passed over, and its screens stay stale until the share refills. */
bool screens_refresh_one(Host *host)
{
    Map *stale = &screens_of(host)->stale;
    MAP_EACH (entry, stale) {
        OpenScreen *screen = map_first(entry->value);
        const Definition *definition = version_find(host->version, "screen", screen->name);
        if (definition && !budget_mod_may_run(host, definition->mod))
            continue;
        map_touch(stale, screen->name);
        mark_fresh(screen);
        host_transact(host, "a screen", redraw, CALL_DATA(OpenScreen, screen));
        return true;
    }
    return false;
}

static void refresh(void *data)
{
    Host *host = data;
    bool more = true;
    for (int64_t until_ms = monotonic_ms() + SLICE_MS; more && monotonic_ms() < until_ms;)
        more = screens_refresh_one(host);
    if (screens_of(host)->stale.count)
        trigger_set(screens_of(host)->refresh_timer, more ? 0 : BATCH_DELAY_MS);
}

static Status close_screen(Call *call)
{
    Map *open = map_get(&screens_of(call->host)->by_player, call->player);
    if (open)
        free_screen(map_remove(open, arg_text(call, "name")));
    return OK;
}

static void disconnected(Host *host, const char *player)
{
    free_screens(map_remove(&screens_of(host)->by_player, player));
}

static Status adopt(Call *call)
{
    MAP_EACH (player, &screens_of(call->host)->by_player)
        MAP_EACH (entry, (const Map *)player->value)
            mark_stale(entry->value);
    return OK;
}

static void start(Host *host)
{
    screens_of(host)->refresh_timer = trigger_timer(host->loop, refresh, host);
    screens_of(host)->due_timer = trigger_timer(host->loop, on_due_timer, host);
}

static void stop(Host *host)
{
    Screens *screens = screens_of(host);
    map_free(&screens->by_player, free_screens);
    map_free(&screens->stale, NULL);
    map_free(&screens->timed, NULL);
    readers_free(&screens->readers);
    trigger_free(screens->due_timer);
    trigger_free(screens->refresh_timer);
}

const System SCREENS_SYSTEM = {
    .name = "screens",
    .commands = COMMANDS(
        {.name = "screen.open",
         .doc = "Draws a screen, and keeps it up to date until it is closed.",
         .run = open_screen,
         .args = FIELDS({"name", SCHEMA_NAME}, {"args", SCHEMA_ANY, "As the screen declares.", .optional = true}),
         .returns = "`view`",
         .transient = true},
        {.name = "screen.close",
         .doc = "Stops a screen's updates.",
         .run = close_screen,
         .args = FIELDS({"name", SCHEMA_NAME}),
         .transient = true}),
    .functions =
        FUNCTIONS({.name = "redraw_at",
                   .doc = "In a screen: draws it again within a second of that time, if that is still to come.",
                   .run = lua_redraw_at,
                   .phase = PHASE_READ,
                   .params = FIELDS({"time", SCRIPT_TIME})}),
    .disconnected = disconnected,
    .adopt = adopt,
    .state_size = sizeof(Screens),
    .start = start,
    .stop = stop,
    .changed = changed,
};
