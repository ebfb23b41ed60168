#include "cli/cli.h"
#include "game/systems.h"

/* For jemalloc. One arena, since nearly all allocation is on one thread, and what is freed goes back to the system
 * within a few seconds, even while the server is idle. */
extern const char *malloc_conf;
const char *malloc_conf = "narenas:1,background_thread:true,dirty_decay_ms:2000";

int main(int argc, char **argv)
{
    return cli_main(argc, argv, GAME_SYSTEMS);
}
