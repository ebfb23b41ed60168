#include "cli/cli.h"
#include "game/systems.h"

int main(int argc, char **argv)
{
    return cli_main(argc, argv, GAME_SYSTEMS);
}
