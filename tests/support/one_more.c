/* The server with one more system after the game's: the one that ONE_MORE names. */
#include "cli/cli.h"
#include "game/systems.h"

enum { MAX_SYSTEMS = 64 };

extern const System ONE_MORE;

int main(int argc, char **argv)
{
    const System *systems[MAX_SYSTEMS] = {NULL}, **next = systems;
    EACH_SYSTEM (system, GAME_SYSTEMS)
        *next++ = system;
    *next = &ONE_MORE;
    return cli_main(argc, argv, systems);
}
