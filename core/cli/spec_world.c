#include "cli/spec_world.h"

#include "base/files.h"
#include "base/json.h"
#include "cli/mods/trial.h"
#include "features/http/http.h"
#include "features/reload/reload.h"
#include "features/screens/screens.h"
#include "features/world/avatars.h"
#include "features/world/steps.h"
#include "kernel/lua/budgets.h"
#include "kernel/lua/faults.h"
#include "kernel/output.h"
#include "kernel/time/timers.h"
#include "kernel/version/mod_files.h"
#include "session/accounts.h"
#include "session/request.h"

/* Monday, 5 January 2026, 00:00 UTC. */
#define START_MS INT64_C(1767571200000)

enum { MAX_STEPS_IN_AN_INSTANT = 200000, MAX_PENDING_BYTES = 64 * 1024 };

/* A player's connection, or the console's. */
typedef struct Client {
    SpecWorld *world;
    const char *player;
    Session *session;
} Client;

struct SpecWorld {
    const Setup *given;
    const char *mod; /* whose specs these are */
    Arena arena;     /* lasts until the next world begins */
    Setup setup;
    IdSeries ids; /* goes on across a restart */
    Host *host;
    Map clients;
    Map deliveries; /* id → Delivery, waiting for the spec to answer it */

    Arena *answer; /* lasts for one question */
    Value args, result, messages, faults;
};

static void record_message(void *data, const char *text, size_t size, Haste haste)
{
    const Client *client = data;
    SpecWorld *world = client->world;
    Value message;
    MUST(json_decode(world->answer, text, size, 4 * VALUE_MAX_DEPTH, &message));
    value_push(world->answer, &world->messages,
               value_copy(world->answer, V_MAP({"to", v_text(client->player)}, {"message", message},
                                               {"at_ms", v_int(world->host->clock.now_ms)})));
}

static void record_console_reply(void *client, Value json)
{
    record_message(client, json.text, json.count, HASTE_PROMPT);
}

static size_t no_backlog(void *client)
{
    return 0;
}

static void ignore_close(void *client, int code, const char *reason)
{
}

static void hold_delivery(Delivery *delivery, void *data)
{
    map_put(&((SpecWorld *)data)->deliveries, delivery->id, delivery);
}

static void record_fault(const char *what, const Error *error, void *data)
{
    SpecWorld *world = data;
    Value fault =
        V_MAP({"what", v_text(what)}, {"message", v_text(error->message)}, {"traceback", error_traceback(error)});
    value_push(world->answer, &world->faults, value_copy(world->answer, fault));
}

static void free_client(void *data)
{
    Client *client = data;
    if (client && client->session)
        session_release(client->session);
    free(client);
}

static void stop_host(SpecWorld *world)
{
    map_free(&world->clients, free_client);
    if (world->host)
        host_close(world->host);
    map_free(&world->deliveries, NULL);
    free(world->host);
    world->host = NULL;
}

static void end(SpecWorld *world)
{
    stop_host(world);
    if (world->setup.data)
        folder_remove(world->setup.data);
    world->setup.data = NULL;
    arena_free(&world->arena);
}

static Status start_host(SpecWorld *world, int64_t now_ms)
{
    world->host = NEW(Host);
    world->setup.stand_ins = (StandIns){hold_delivery, record_fault, world};
    Status status = status_copy(world->answer, host_open(world->answer, world->host, &world->setup, now_ms));
    if (status.error)
        stop_host(world);
    return status;
}

/* A spec's path is from its mod's folder, unless it starts with scripts/ or config/. `*path` is from `*folder`. */
static Status locate(SpecWorld *world, const char *given, const char ***folder, const char **path)
{
    bool is_config = text_starts(given, "config/"), is_sites = is_config || text_starts(given, "scripts/");
    const char *inside = mod_path_beside(world->answer, "", is_sites ? strchr(given, '/') + 1 : given);
    if (!inside || !*inside)
        return fail(world->answer, "bad_path", "\"%s\" is not a file of this mod's, or of scripts/ or config/", given);
    *folder = is_config ? &world->setup.config : &world->setup.scripts;
    *path = is_sites ? inside : arena_format(world->answer, "%s/%s", world->mod, inside);
    return OK;
}

static Status read_source(SpecWorld *world)
{
    const char **folder, *path;
    Value bytes;
    TRY(locate(world, value_text(world->args, "path"), &folder, &path));
    TRY(file_read(world->answer, arena_format(world->answer, "%s/%s", *folder, path), SOURCE_MAX_FILE_BYTES, &bytes));
    world->result = v_text(text_repair((char *)bytes.text));
    return OK;
}

/* The real files are never touched: the world moves on to a copy with the change in it, which goes with its store. */
static Status edit_sources(SpecWorld *world)
{
    EACH_ITEM (file, value_get(world->args, "files")) {
        const char **folder, *path;
        TRY(locate(world, value_text(*file, "path"), &folder, &path));
        const char *copy = arena_format(&world->arena, "%s/sources-%s", world->setup.data, id_new(world->answer));
        TRY(trial_folder(world->answer, *folder, copy, V_MAP({path, value_get(*file, "text")})));
        *folder = copy;
    }
    return OK;
}

static Status begin(SpecWorld *world)
{
    end(world);
    Arena *arena = &world->arena;
    Setup *setup = &world->setup;
    *setup = *world->given;
    setup->dev = true;
    setup->seed = (uint64_t)value_int(world->args, "seed");
    world->ids = (IdSeries){setup->seed};
    setup->ids = &world->ids;
    setup->overrides = value_copy(arena, setup->overrides);
    value_set(arena, &setup->overrides, "scripts.watch", v_text("false"));
    value_set(arena, &setup->overrides, "server.requests_per_second", v_text("1000000"));
    EACH_ENTRY (entry, value_copy(arena, value_get(world->args, "config")))
        value_set(arena, &setup->overrides, entry->key,
                  entry->value.type == VALUE_TEXT ? entry->value : json_encode(arena, entry->value));
    /* A spec must never trade with real servers. */
    value_set(arena, &setup->overrides, "exchange.url", v_text(""));
    TRY(folder_create_temporary(arena, &setup->data));
    TRY(edit_sources(world));
    return start_host(world, START_MS);
}

static Status restart(SpecWorld *world)
{
    int64_t now_ms = world->host->clock.now_ms + value_int(world->args, "down");
    stop_host(world);
    return start_host(world, now_ms);
}

static Status create_account(Call *call)
{
    Account account;
    TRY(account_create(call, arg_text(call, "name"), &account));
    return player_object(call, account.id, &call->result);
}

static Status sign_up(SpecWorld *world)
{
    Call call = {world->host, .arena = world->answer, .args = world->args};
    TRY(call_transact(&call, create_account));
    world->result = call.result;
    return OK;
}

static Status disconnect(SpecWorld *world)
{
    free_client(map_remove(&world->clients, value_text(world->args, "player")));
    return OK;
}

static Status connect_player(SpecWorld *world)
{
    TRY(disconnect(world));
    Client *client = NEW(Client);
    *client = (Client){world, arena_text(&world->arena, value_text(world->args, "player"))};
    map_put(&world->clients, client->player, client);
    Transport transport = {
        .send = record_message, .backlog = no_backlog, .close = ignore_close, .data = client, .local = true};
    client->session = session_open(world->host, client->player, "", transport);
    return OK;
}

static Status request(SpecWorld *world)
{
    Value json = json_encode(world->answer, value_get(world->args, "request"));
    const char *player = value_text(world->args, "player");
    if (!player) {
        Client *console = ARENA_NEW(&world->arena, Client);
        console->world = world;
        request_from_console(world->host, (Console){record_console_reply, console}, json.text, json.count);
        RELOAD_SYSTEM.drain(world->host);
        return OK;
    }
    const Client *client = map_get(&world->clients, player);
    if (!client)
        return fail(world->answer, "offline", "this player is not connected");
    request_from_player(client->session, json.text, json.count);
    return OK;
}

static Status place(SpecWorld *world)
{
    Avatar *avatar = avatar_of(world->host, value_text(world->args, "player"));
    if (!avatar)
        return fail(world->answer, "not_in_room", "this player is in no room; found or join a colony first");
    Point at = {value_number(world->args, "x"), value_number(world->args, "y")};
    if (value_has(world->args, "beside")) {
        const Avatar *other = avatar_of(world->host, value_text(world->args, "beside"));
        if (!other || other->room != avatar->room)
            return fail(world->answer, "not_in_room", "these two players are not in the same room");
        at = avatar_place(world->host, other);
    }
    avatar->course = (Course){.from = at};
    room_step_within(world->host, avatar->room, 0);
    return OK;
}

/* Does all that is due now, and gives the time of the next timer. */
static Status settle(SpecWorld *world, int64_t *next_ms)
{
    Host *host = world->host;
    sessions_sweep(host);
    screens_notice_time(host);
    for (int steps = 0; steps < MAX_STEPS_IN_AN_INSTANT; steps++) {
        if (store_pending_bytes(host->store) > MAX_PENDING_BYTES)
            output_flush(host);
        if (host->version->spoiled)
            RELOAD_SYSTEM.drain(host);
        int64_t step_ms = steps_take_first(host), steady_ms = clock_steady_ms(&host->clock);
        *next_ms = timers_run_first(host);
        if (step_ms != STEP_NEVER)
            *next_ms = MIN(*next_ms, host->clock.now_ms + step_ms - steady_ms);
        if (*next_ms > host->clock.now_ms && !screens_refresh_one(host))
            return OK;
    }
    return fail(world->answer, "endless", "timers keep falling due without any time passing");
}

/* Each timer runs at its own time, as on a server that stays up. */
static Status advance(SpecWorld *world)
{
    Clock *clock = &world->host->clock;
    for (int64_t next_ms, until_ms = clock->now_ms + value_int(world->args, "by"); clock->now_ms < until_ms;) {
        TRY(settle(world, &next_ms));
        /* A room goes on stepping until what has changed in it is durable, which here it is not by itself. */
        if (next_ms - clock->now_ms <= STEP_MS &&
            store_durable_batch(world->host->store) < store_newest_batch(world->host->store))
            output_flush(world->host);
        clock_advance(clock, MIN(next_ms, until_ms) - clock->now_ms);
        rooms_tick(world->host);
    }
    return OK;
}

static Status list_requests(SpecWorld *world)
{
    world->result = V_EMPTY_LIST;
    MAP_EACH (entry, &world->deliveries) {
        Value shown = value_copy(world->answer, ((const Delivery *)entry->value)->payload);
        value_set(world->answer, &shown, "id", v_text(arena_text(world->answer, entry->key)));
        value_push(world->answer, &world->result, shown);
    }
    return OK;
}

static Status respond(SpecWorld *world)
{
    Delivery *delivery = map_remove(&world->deliveries, value_text(world->args, "id"));
    if (!delivery)
        return fail(world->answer, "answered", "this request has been answered already");
    int status = (int)value_int(world->args, "status");
    http_conclude(delivery, &(FetchResponse){status, status ? NULL : "there was no answer",
                                             .body = value_get(world->args, "body")});
    return OK;
}

/* Gives what was measured, and starts again or stops. */
static Status measure(SpecWorld *world)
{
    Meter *meter = budget_meter(world->host);
    Work work = meter->heaviest;
    world->result =
        value_copy(world->answer, V_MAP({"where", v_text(meter->where)}, {"instructions", v_int(work.instructions)},
                                        {"host_calls", v_int(work.native_calls)}, {"values", v_int(work.values)},
                                        {"estimated_ms", v_number(work_estimate_ms(work))}));
    *meter = (Meter){.on = value_bool(world->args, "on")};
    return OK;
}

// clang-format off
#define PLAYER {"player", SCHEMA_NAME}
#define FILES {"files", SCHEMA_LIST, DEFAULT_EMPTY, .of = OF(SCHEMA_RECORD, .fields = FIELDS(                          \
    {"path", SCHEMA_LINE}, {"text", SCHEMA_TEXT, .optional = true}))}
// clang-format on

static const struct Question {
    const char *name;
    Status (*answer)(SpecWorld *world);
    const Schema *args;
} QUESTIONS[] = {
    {"begin", begin,
     FIELDS({"seed", SCHEMA_INT, .min = 1, DEFAULT_INT(1)}, {"config", SCHEMA_MAP, .of = OF(SCHEMA_ANY), DEFAULT_EMPTY},
            FILES)},
    {"read", read_source, FIELDS({"path", SCHEMA_LINE})},
    {"edit", edit_sources, FIELDS(FILES)},
    {"restart", restart, FIELDS({"down", SCHEMA_DURATION, DEFAULT_INT(0)})},
    {"sign_up", sign_up, FIELDS({"name", SCHEMA_TEXT})},
    {"connect", connect_player, FIELDS(PLAYER)},
    {"disconnect", disconnect, FIELDS(PLAYER)},
    {"request", request, FIELDS({"player", SCHEMA_NAME, .optional = true}, {"request", SCHEMA_ANY})},
    {"place", place,
     FIELDS(PLAYER, {"x", SCHEMA_NUMBER, .optional = true}, {"y", SCHEMA_NUMBER, .optional = true},
            {"beside", SCHEMA_NAME, .optional = true})},
    {"advance", advance, FIELDS({"by", SCHEMA_DURATION})},
    {"measure", measure, FIELDS({"on", SCHEMA_BOOL})},
    {"requests", list_requests},
    {"respond", respond,
     FIELDS({"id", SCHEMA_NAME}, {"status", SCHEMA_INT, .max = 599}, {"body", SCHEMA_TEXT, DEFAULT_TEXT("")})},
    {NULL},
};

static Status answer_question(SpecWorld *world, const char *text, size_t size)
{
    Value asked;
    int64_t next_ms;
    TRY(json_decode(world->answer, text, size, VALUE_MAX_DEPTH, &asked));
    const struct Question *question = QUESTIONS;
    while (question->name && !text_equal(question->name, value_text(asked, "op")))
        question++;
    if (!question->name || (!world->host && question->answer != begin))
        return fail(world->answer, "no_world", "start with testing.world()");
    world->args = value_get(asked, "args");
    TRY(schema_check_fields(world->answer, question->args, "the arguments", &world->args));
    TRY(question->answer(world));
    /* Rooms notice what was done at once, and then tell of what has become durable. */
    for (int round = 0; round < 2; round++) {
        steps_hurry(world->host);
        TRY(settle(world, &next_ms));
        output_flush(world->host);
    }
    return OK;
}

Value spec_world_answer(Arena *arena, SpecWorld *world, const char *question, size_t size)
{
    world->answer = arena;
    world->result = V_NULL;
    world->messages = world->faults = V_EMPTY_LIST;
    Status status = answer_question(world, question, size);
    return value_copy(arena,
                      V_MAP({"result", world->result}, {"error", v_text(status.error ? status.error->message : NULL)},
                            {"now_ms", v_int(world->host ? world->host->clock.now_ms : 0)},
                            {"messages", world->messages}, {"faults", world->faults}));
}

SpecWorld *spec_world_new(const Setup *setup, const char *mod)
{
    SpecWorld *world = NEW(SpecWorld);
    world->given = setup;
    world->mod = mod;
    return world;
}

void spec_world_free(SpecWorld *world)
{
    SCRATCH(arena);
    world->answer = &arena;
    world->messages = world->faults = V_EMPTY_LIST;
    end(world);
    free(world);
}
