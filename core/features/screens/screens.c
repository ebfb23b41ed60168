#include "features/screens/screens.h"

#include "features/screens/readers.h"
#include "kernel/lua/budgets.h"
#include "kernel/time/time.h"
#include "session/request.h"

#include <sys/queue.h>

/* A burst of writes costs each screen one drawing. */
enum { BATCH_DELAY_MS = 30, OUTDATED_AT_ONCE = 64 };

typedef LIST_HEAD(ScreenList, OpenScreen) ScreenList;

/* What the open screens of one name share. */
typedef struct Title {
    TAILQ_HEAD(, OpenScreen) stale;
    TAILQ_ENTRY(Title) turn; /* while any is stale */
    size_t open_count;
    char name[];
} Title;

typedef struct Screens {
    Map by_player; /* player → ScreenList */
    Map titles;    /* name → Title */
    TAILQ_HEAD(, Title) turns;
    ScreenList timed; /* those that have a `due_ms` */
    Readers readers;
    Trigger *refresh_timer, *due_timer;
    Slice refreshing;
} Screens;

typedef struct OpenScreen {
    Session *session;
    Title *title;
    Arena arena; /* for `args` */
    Value args;
    Read *reads;
    size_t read_count;
    uint64_t message_hash; /* of what the client has */
    int64_t due_ms;
    bool stale;
    LIST_ENTRY(OpenScreen) of_player, in_timed;
    TAILQ_ENTRY(OpenScreen) in_stale;
} OpenScreen;

/* A drawing, on its way to becoming what the client has. */
typedef struct Update {
    OpenScreen *screen;
    Drawing drawing;
    Value message;
} Update;

static Screens *screens_of(const Host *host)
{
    return host_state(host, &SCREENS_SYSTEM);
}

static void mark_stale(Screens *screens, OpenScreen *screen)
{
    if (screen->stale)
        return;
    screen->stale = true;
    if (TAILQ_EMPTY(&screen->title->stale))
        TAILQ_INSERT_TAIL(&screens->turns, screen->title, turn);
    TAILQ_INSERT_TAIL(&screen->title->stale, screen, in_stale);
}

/* Its name goes to the back of the turns. */
static void mark_fresh(Screens *screens, OpenScreen *screen)
{
    if (!screen->stale)
        return;
    screen->stale = false;
    TAILQ_REMOVE(&screen->title->stale, screen, in_stale);
    TAILQ_REMOVE(&screens->turns, screen->title, turn);
    if (!TAILQ_EMPTY(&screen->title->stale))
        TAILQ_INSERT_TAIL(&screens->turns, screen->title, turn);
}

static void changed(Host *host, const char *key)
{
    Screens *screens = screens_of(host);
    bool had_none = !screens->readers.outdated;
    readers_note_write(&screens->readers, key);
    if (had_none && screens->readers.outdated)
        trigger_soon(screens->refresh_timer, BATCH_DELAY_MS);
}

static void forget_drawing(Screens *screens, OpenScreen *screen)
{
    for (size_t i = 0; i < screen->read_count; i++)
        readers_remove(&screens->readers, &screen->reads[i]);
    mark_fresh(screens, screen);
    if (screen->due_ms)
        LIST_REMOVE(screen, in_timed);
}

static void keep_drawing(Screens *screens, OpenScreen *screen, const Drawing *drawing)
{
    forget_drawing(screens, screen);
    if (screen->read_count != drawing_read_count(drawing)) {
        free(screen->reads);
        screen->read_count = drawing_read_count(drawing);
        screen->reads = memory_new(screen->read_count * sizeof(Read));
    }
    for (size_t i = 0; i < screen->read_count; i++) {
        screen->reads[i] = (Read){.hash = drawing_reads(drawing)[i], .reader = screen};
        readers_add(&screens->readers, &screen->reads[i]);
    }
    screen->due_ms = drawing->due_ms;
    if (screen->due_ms) {
        LIST_INSERT_HEAD(&screens->timed, screen, in_timed);
        trigger_soon(screens->due_timer, SECOND_MS);
    }
}

static void free_screen(Screens *screens, OpenScreen *screen)
{
    if (!screen)
        return;
    forget_drawing(screens, screen);
    LIST_REMOVE(screen, of_player);
    if (!--screen->title->open_count)
        free(map_remove(&screens->titles, screen->title->name));
    arena_free(&screen->arena);
    free(screen->reads);
    free(screen);
}

#define EACH_SCREEN(screen, list)                                                                                      \
    for (OpenScreen *screen = (list) ? LIST_FIRST(list) : NULL; screen; screen = LIST_NEXT(screen, of_player))

static OpenScreen *find_screen(const Screens *screens, const char *player, const char *name)
{
    const ScreenList *open = map_get(&screens->by_player, player);
    EACH_SCREEN (screen, open)
        if (text_equal(screen->title->name, name))
            return screen;
    return NULL;
}

static Title *title_of(Screens *screens, const char *name)
{
    Title *title = map_get(&screens->titles, name);
    if (title)
        return title;
    title = memory_new(sizeof *title + strlen(name) + 1);
    memcpy(title->name, name, strlen(name));
    TAILQ_INIT(&title->stale);
    map_put(&screens->titles, name, title);
    return title;
}

static void add_screen(Call *call)
{
    const Update *update = call_data(call, Update);
    Screens *screens = screens_of(call->host);
    free_screen(screens, find_screen(screens, call->player, update->drawing.name));
    if (!map_get(&screens->by_player, call->player))
        map_put(&screens->by_player, call->player, NEW(ScreenList));
    ScreenList *open = map_get(&screens->by_player, call->player);
    OpenScreen *screen = NEW(OpenScreen);
    LIST_INSERT_HEAD(open, screen, of_player);
    screen->session = session_of(call->host, call->player);
    screen->title = title_of(screens, update->drawing.name);
    screen->title->open_count++;
    screen->args = update->drawing.args.count ? value_copy(&screen->arena, update->drawing.args) : V_NULL;
    screen->message_hash = hash_bytes(update->message.text, update->message.count);
    keep_drawing(screens, screen, &update->drawing);
}

static Value message_of(Arena *arena, const char *name, const char *field, Value content)
{
    return event_encode(arena, "screen", V_MAP({"name", v_text(name)}, {field, content}));
}

static Status open_screen(Call *call)
{
    const Screens *screens = screens_of(call->host);
    const ScreenList *open = map_get(&screens->by_player, call->player);
    const char *name = arg_text(call, "name");
    size_t others = 0;
    EACH_SCREEN (screen, open)
        others += !text_equal(screen->title->name, name);
    if (others >= SCREENS_MAX_OPEN)
        return refusal(call->arena, "too_many_screens", "at most %d screens can be open; close one", SCREENS_MAX_OPEN);

    Update *update = ARENA_NEW(call->arena, Update);
    update->drawing = (Drawing){.name = name, .args = arg(call, "args")};
    TRY(drawing_run(call, &update->drawing));
    update->message = message_of(call->arena, name, "view", update->drawing.view);
    call_on_commit(call, add_screen, CALL_DATA(Update, update));
    call->result = V_EMPTY_MAP;
    value_add(call->arena, &call->result, "view", update->drawing.view);
    return OK;
}

static void send_update(Call *call)
{
    const Update *update = call_data(call, Update);
    OpenScreen *screen = update->screen;
    uint64_t hash = hash_bytes(update->message.text, update->message.count);
    if (hash != screen->message_hash)
        session_send(screen->session, update->message);
    screen->message_hash = hash;
    keep_drawing(screens_of(call->host), screen, &update->drawing);
}

static Status redraw(Call *call)
{
    Update *update = call_data(call, Update);
    const char *name = update->screen->title->name;
    call->player = update->screen->session->player;
    update->drawing = (Drawing){.name = name, .args = update->screen->args};
    Status status = drawing_run(call, &update->drawing);
    Value content = update->drawing.view;
    if (status.error)
        content = value_get(
            outcome_of(call, call->player, arena_format(call->arena, "the screen %s", name), status, V_NULL), "error");
    update->message = message_of(call->arena, name, status.error ? "error" : "view", content);
    call_on_commit(call, send_update, call->data);
    const Definition *definition = version_find(call->version, "screen", name);
    call->turn->payer = definition ? definition->mod : NULL;
    return OK;
}

static Status lua_redraw_at(Call *call)
{
    screen_redraw_at(call, time_from_script(arg(call, "time")));
    return OK;
}

void screens_notice_time(Host *host)
{
    Screens *screens = screens_of(host);
    int64_t now_ms = clock_now_ms(&host->clock);
    for (OpenScreen *screen = LIST_FIRST(&screens->timed); screen; screen = LIST_NEXT(screen, in_timed))
        if (screen->due_ms <= now_ms)
            mark_stale(screens, screen);
    if (!TAILQ_EMPTY(&screens->turns))
        trigger_soon(screens->refresh_timer, BATCH_DELAY_MS);
}

static void on_due_timer(void *data)
{
    screens_notice_time(data);
    if (!LIST_EMPTY(&screens_of(data)->timed))
        trigger_set(screens_of(data)->due_timer, SECOND_MS);
}

/* The names take turns, so a screen that a thousand players have open cannot hold up one that a single player has. A
 * mod that has used up its share of time is passed over, and its screens stay stale until the share refills. */
bool screens_refresh_one(Host *host)
{
    Screens *screens = screens_of(host);
    for (int i = 0; i < OUTDATED_AT_ONCE && screens->readers.outdated; i++)
        mark_stale(screens, readers_take_outdated(&screens->readers));
    for (const Title *title = TAILQ_FIRST(&screens->turns); title; title = TAILQ_NEXT(title, turn)) {
        const Definition *definition = version_find(host->version, "screen", title->name);
        if (definition && !budget_mod_may_run(host, definition->mod))
            continue;
        Update update = {.screen = TAILQ_FIRST(&title->stale)};
        mark_fresh(screens, update.screen);
        host_transact(host, "a screen", redraw, CALL_DATA(Update, &update));
        return true;
    }
    return screens->readers.outdated;
}

static bool has_stale(const Screens *screens)
{
    return screens->readers.outdated || !TAILQ_EMPTY(&screens->turns);
}

static void refresh(void *data)
{
    Host *host = data;
    Screens *screens = screens_of(host);
    bool more;
    slice_begin(&screens->refreshing, host->board);
    do
        more = screens_refresh_one(host);
    while (more && has_stale(screens) && slice_has_time(&screens->refreshing));
    if (has_stale(screens))
        trigger_set(screens->refresh_timer, more ? 0 : BATCH_DELAY_MS);
}

static Status close_screen(Call *call)
{
    Screens *screens = screens_of(call->host);
    free_screen(screens, find_screen(screens, call->player, arg_text(call, "name")));
    return OK;
}

static void disconnected(Host *host, const char *player)
{
    ScreenList *open = map_remove(&screens_of(host)->by_player, player);
    for (OpenScreen *screen = open ? LIST_FIRST(open) : NULL, *next; screen; screen = next) {
        next = LIST_NEXT(screen, of_player);
        free_screen(screens_of(host), screen);
    }
    free(open);
}

static Status adopt(Call *call)
{
    Screens *screens = screens_of(call->host);
    MAP_EACH (player, &screens->by_player)
        EACH_SCREEN (screen, (ScreenList *)player->value)
            mark_stale(screens, screen);
    trigger_soon(screens->refresh_timer, BATCH_DELAY_MS);
    return OK;
}

static void start(Host *host)
{
    TAILQ_INIT(&screens_of(host)->turns);
    screens_of(host)->refresh_timer = trigger_timer(host->loop, refresh, host);
    screens_of(host)->due_timer = trigger_timer(host->loop, on_due_timer, host);
}

static void stop(Host *host)
{
    Screens *screens = screens_of(host);
    MAP_EACH (player, &screens->by_player)
        disconnected(host, player->key);
    map_free(&screens->by_player, NULL);
    map_free(&screens->titles, NULL);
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
