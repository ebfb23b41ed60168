/* Which page of the reference each system is on. */
#include "cli/reference/formats.h"

#include <ctype.h>

static const Topic TOPICS[] = {
    {.name = "commands",
     .title = "Commands and types",
     .about = "What players can ask your mod to do, and how their arguments are checked.",
     .guide = "[Modding](modding.md#transactions)",
     .systems = NAMES("commands", "types")},
    {.name = "mods",
     .title = "Events and other mods",
     .about = "Listening for events, settings, chance and the log; using, extending and changing other mods.",
     .guide = "[Modding](modding.md) and [overriding](overriding.md)",
     .systems = NAMES("basics", "declarations", "overriding", "server", "scripts", "reload")},
    {.name = "storage",
     .title = "Storage",
     .about = "Keeping your mod's data across reloads and restarts.",
     .guide = "[Modding](modding.md#values)",
     .systems = NAMES("storage")},
    {.name = "players",
     .title = "Players",
     .about = "Finding players, their roles, and their accounts.",
     .guide = "[Accounts](accounts.md)",
     .systems = NAMES("players", "roles", "moderation", "export", "deletion", "sessions", "logins", "credentials")},
    {.name = "items",
     .title = "Items, mail and vaults",
     .about = "Defining items, giving and taking them and cash, sending letters, and holding things for players.",
     .guide = "[Items](items.md) and [vaults](vaults.md)",
     .systems = NAMES("items", "inventory", "usable", "uniques", "mailbox", "vaults")},
    {.name = "time",
     .title = "Time and timers",
     .about = "The clock, and running code later, regularly or in steps.",
     .guide = "[Sequences](sequences.md)",
     .systems = NAMES("time", "schedules", "sequences")},
    {.name = "places",
     .title = "Rooms and places",
     .about = "Making rooms from maps, moving players between them, and placing props.",
     .guide = "[Places and actors](places.md)",
     .systems = NAMES("rooms", "places", "avatars", "props")},
    {.name = "actors",
     .title = "Actors",
     .about = "Monsters, people and projectiles: moving them, fighting, and effects.",
     .guide = "[Places and actors](places.md#moving)",
     .systems = NAMES("actors")},
    {.name = "looks",
     .title = "Looks, sounds and texts",
     .about = "Shapes, models, images, sounds, translations and the game's title.",
     .guide = "[Assets](assets.md) and [scenery](scenery.md)",
     .systems = NAMES("looks", "wear", "models", "assets", "locales", "catalog", "front_door")},
    {.name = "screens",
     .title = "Screens and widgets",
     .about = "Windows, forms, the HUD and messages to players.",
     .guide = "[Screens](screens.md)",
     .systems = NAMES("interface", "screens", "widgets")},
    {.name = "chat",
     .title = "Chat",
     .about = "What players say, and channels of your own.",
     .guide = "[Chat channels](channels.md)",
     .systems = NAMES("chat")},
    {.name = "services",
     .title = "Web services",
     .about = "Calling other servers over HTTP, and the state of Discord and the language model.",
     .guide = "[Discord](discord.md)",
     .systems = NAMES("http", "discord", "ai")},
    {.name = "colony",
     .title = "Colonies",
     .about = "Buildings, resources, colonists, raiders and visitors.",
     .guide = "[The colony](colony.md) and [visitors](visitors.md)",
     .systems = NAMES("colony", "visitor")},
    {.name = "enchanting",
     .title = "Gear and enchanting",
     .about = "Gear, scrolls and their odds.",
     .guide = "[Enchanting](enchanting.md)",
     .systems = NAMES("enchant")},
    {.name = "golems",
     .title = "Golems and the quarry",
     .about = "Species, breeding, drops and mining.",
     .guide = "[Golems](golems.md)",
     .systems = NAMES("golem", "quarry")},
    {.name = "market",
     .title = "Market and leaderboards",
     .about = "What servers can share: listings, scores and events.",
     .guide = "[The market](market.md)",
     .systems = NAMES("market", "leaderboard", "relay", "exchange")},
    {.name = "shop",
     .title = "Shop",
     .about = "Products that are sold for real money, and players' orders.",
     .guide = "[The shop](shop.md)",
     .systems = NAMES("shop")},
    {NULL},
};

static bool has_topic(const System *system)
{
    EACH_NAMED (Topic, topic, TOPICS)
        for (const char *const *name = topic->systems; *name; name++)
            if (text_equal(*name, system->name))
                return true;
    return false;
}

static bool is_for_modders(const System *system)
{
    EACH_LISTED (Command, command, system->commands)
        if (!command->role)
            return true;
    return system->functions || system->events;
}

const char *system_title(Arena *arena, const System *system)
{
    char *title = arena_copy(arena, system->name, strlen(system->name));
    for (char *letter = title; *letter; letter++)
        *letter = *letter == '_' ? ' ' : *letter;
    *title = (char)toupper((unsigned char)*title);
    return title;
}

const Topic *all_topics(Arena *arena, const System *const *systems)
{
    Buffer list = {arena};
    buffer_append(&list, TOPICS, sizeof TOPICS - sizeof(Topic));
    EACH_SYSTEM (system, systems) {
        if (has_topic(system) || !is_for_modders(system))
            continue;
        const char **names = ARENA_ARRAY(arena, const char *, 2);
        names[0] = system->name;
        Topic own = {.name = system->name, .title = system_title(arena, system), .about = "", .systems = names};
        buffer_append(&list, &own, sizeof own);
    }
    buffer_append(&list, &(Topic){NULL}, sizeof(Topic));
    return (const void *)list.bytes;
}
