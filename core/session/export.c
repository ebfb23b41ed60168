#include "session/export.h"

#include "kernel/lua/callbacks.h"
#include "kernel/version/mods.h"
#include "session/accounts.h"

static Status add_mods(Call *call)
{
    Value player, mods = V_EMPTY_MAP;
    TRY(player_object(call, call->player, &player));
    EACH_DEFINITION (exporter, call->version, "exporter") {
        Value data = V_NULL;
        TRY(script_call(call, exporter->function, V_LIST(player), &data));
        if (data.type != VALUE_NULL)
            value_add(call->arena, &mods, exporter->name, data);
    }
    return mods.count ? call_add(call, "mods", mods) : OK;
}

/* A hook that fails fails the download: one with a part missing would pass for the whole. */
static Status export_player(Call *call, const char *player)
{
    Call about = *call;
    about.player = player;
    Savepoint before = tx_savepoint(call->tx);
    TRY(call_return(&about, V_MAP({"server", value_get(version_config(call->version, "server"), "id")},
                                  {"exported_ms", v_int(call->now_ms)})));
    TRY(call_systems(&about, HOOK(export_player)));
    TRY(add_mods(&about));
    tx_rollback_to(call->tx, before);
    call->result = about.result;
    return OK;
}

static Status export_own(Call *call)
{
    return export_player(call, call->player);
}

static Status export_other(Call *call)
{
    const char *player;
    TRY(player_find(call, arg_text(call, "player"), &player));
    return export_player(call, player);
}

static Status lua_export(Call *call)
{
    return version_define(call, "exporter",
                          (Definition){.name = call->mod->name, .function = arg(call, "exporter").function});
}

const System EXPORT_SYSTEM = {
    .name = "export",
    .doc = "A player can download all that the server keeps about them.",
    .commands = COMMANDS({.name = "account.export",
                          .doc = "All that the server keeps about the player.",
                          .run = export_own,
                          .returns = "`account`, and a field for each system that keeps something",
                          .transient = true},
                         {.name = "player.export",
                          .doc = "A player's data download, for one who cannot log in to fetch it.",
                          .run = export_other,
                          .args = FIELDS(PLAYER_FIELD),
                          .returns = "as `account.export`",
                          .role = ADMIN,
                          .secret_result = true}),
    .functions = FUNCTIONS(
        {.name = "export",
         .doc = "Adds what the function returns to a player's data download, under `mods` and this mod's name. Their "
                "part of each `Store:of` is there already. Call it once. What the function writes is undone.",
         .run = lua_export,
         .phase = PHASE_LOAD,
         .params = FIELDS(CALLBACK("exporter", "fun(player: Player): any", NULL))}),
};
