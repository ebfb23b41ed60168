#include "game/enchant/catalogue.h"
#include "game/enchant/holdings.h"
#include "game/enchant/wardrobe.h"

static Status configure(Call *call)
{
    catalogue_configure(call);
    return OK;
}

const System ENCHANT_SYSTEM = {
    "enchant",
    .commands = COMMAND_LISTS(WARDROBE_COMMANDS),
    .functions = FUNCTION_LISTS(CATALOGUE_FUNCTIONS, WARDROBE_FUNCTIONS),
    .listeners = LISTENERS({"player.joined", wardrobe_joined}, {"server.loaded", wardrobe_loaded}),
    .tables = TABLES(&GEAR_WORN),
    .audit = gear_audit,
    .config = &ENCHANT_CONFIG,
    .configure = configure,
    .describe_player = wardrobe_describe,
};
