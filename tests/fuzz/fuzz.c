#include "fuzz.h"

#include "base/files.h"
#include "base/log.h"
#include "cli/systems.h"
#include "game/systems.h"
#include "game/visitor/author.h"
#include "session/accounts.h"
#include "session/commands.h"
#include "session/request.h"

#include <sodium.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static World world;
static const FuzzTarget *target;

static void drop(void *data, const char *text, size_t size, Haste haste)
{
}

static size_t no_backlog(void *data)
{
    return 0;
}

static void stay_open(void *data, int code, const char *reason)
{
}

static Status sign_up(Call *call)
{
    Account account;
    TRY(account_create(call, "Ada", &account));
    account.roles = V_LIST(v_text(ADMIN));
    world.player = arena_text(&world.arena, account.id);
    return account_save(call, &account);
}

static Status grant(Call *call, const char *field, const char *what, const char **uid)
{
    TRY(command_run(call, "grant", V_MAP({"player", v_text("Ada")}, {"cash", v_int(1000000)}, {field, v_text(what)})));
    *uid = arena_text(&world.arena, value_at(value_get(call->result, "uids"), 0).text);
    return OK;
}

static Status settle_in(Call *call)
{
    Room *room;
    call->player = world.player;
    TRY(grant(call, "golem", "stone:rare:0.5", &world.golem));
    TRY(grant(call, "item", "iron_sword", &world.gear));
    TRY(command_run(call, "colony.create", V_MAP({"name", v_text("Oakvale")})));
    world.colony = arena_text(&world.arena, value_text(call->result, "colony"));
    TRY(room_open(call, NULL, world.colony, &room));
    TRY(author_brief(call, room, 1, V_EMPTY_LIST, &world.brief));
    world.brief = value_copy(&world.arena, world.brief);
    return OK;
}

static Status undo(Call *call)
{
    return refuse(call, "undone", "Each input starts from the same world.");
}

static Status sow(Call *call)
{
    MUST(target->sow(call));
    EACH_ITEM (seed, call->result)
        ASSERT(file_replace(
            call->arena,
            arena_format(call->arena, "%s/seed-%d", getenv("FUZZ_CORPUS"), (int)(seed - call->result.items)), *seed));
    return undo(call);
}

static void end(void)
{
    folder_remove(world.setup.data);
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    Arena *arena = &world.arena;
    for (target = FUZZ_TARGETS; !text_equal(target->name, getenv("FUZZ_TARGET"));)
        ASSERT((++target)->name);
    ASSERT(sodium_init() >= 0);
    log_omit_routine();
    world.ids = (IdSeries){1};
    world.setup = setup_with_systems(arena, GAME_SYSTEMS);
    world.setup.config = "config";
    world.setup.scripts = "scripts";
    world.setup.shipped = ".";
    world.setup.dev = true;
    world.setup.seed = 1;
    world.setup.ids = &world.ids;
    world.setup.overrides =
        value_copy(arena, V_MAP({"scripts.call_budget", v_text("5s")}, {"scripts.load_budget", v_text("30s")}));
    MUST(folder_create_temporary(arena, &world.setup.data));
    atexit(end);
    MUST(host_open(arena, &world.host, &world.setup, 20000 * DAY_MS));
    MUST(call_transact(&(Call){&world.host, .arena = arena}, sign_up));
    session_open(&world.host, world.player, "", (Transport){drop, no_backlog, stay_open});
    MUST(call_transact(&(Call){&world.host, .arena = arena}, settle_in));
    ASSERT(call_transact(&(Call){&world.host, .arena = arena, .player = world.player, .data = CALL_DATA(World, &world)},
                         sow)
               .error);
    return 0;
}

/* A refusal is what bad input should get, and anything else that fails is a find. */
static Status run(Call *call)
{
    call->turn->request = &(Request){.op = "fuzz"};
    Status status = target->run(call);
    if (status.error && !status.error->refusal)
        MUST(status);
    call_deliver_events(call);
    return undo(call);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    SCRATCH(arena);
    Value input = v_bytes(arena_copy(&arena, bytes, size), size);
    ASSERT(call_transact(&(Call){&world.host, .arena = &arena, .player = world.player, .args = input,
                                 .data = CALL_DATA(World, &world)},
                         run)
               .error);
    return 0;
}
