#include "features/catalog/catalog.h"

#include "session/session.h"

static Status show(Call *call)
{
    TRY(call_add(call, "version", v_text(call->version->id)));
    return call_systems(call, HOOK(catalog));
}

static Status adopt(Call *call)
{
    return call_broadcast(call, V_NULL, "catalog.changed", V_EMPTY_MAP);
}

const System CATALOG_SYSTEM = {
    "catalog",
    .commands = COMMANDS({"catalog.show", "What exists and how it looks, in the player's language.", show, NULL,
                          "see [the protocol](protocol.md#the-catalog)", .transient = true}),
    .adopt = adopt,
};
