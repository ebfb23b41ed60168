#include "game/systems.h"

/* One line for each system in the folders beside this file. */
#define EACH_GAME_SYSTEM(X)                                                                                            \
    X(CHAT_SYSTEM)                                                                                                     \
    X(DISCORD_SYSTEM)                                                                                                  \
    X(AI_SYSTEM)                                                                                                       \
    X(COLONY_SYSTEM)                                                                                                   \
    X(VISITOR_SYSTEM)                                                                                                  \
    X(ENCHANT_SYSTEM)                                                                                                  \
    X(ENCHANT_RETENTION_SYSTEM)                                                                                        \
    X(GOLEM_SYSTEM)                                                                                                    \
    X(QUARRY_SYSTEM)                                                                                                   \
    X(EXCHANGE_SYSTEM)                                                                                                 \
    X(MARKET_SYSTEM)                                                                                                   \
    X(LEADERBOARD_SYSTEM)                                                                                              \
    X(RELAY_SYSTEM)                                                                                                    \
    X(SHOP_SYSTEM)

#define DECLARE(system) extern const System system;
#define POINT_AT(system) &(system),

EACH_GAME_SYSTEM(DECLARE)

const System *const GAME_SYSTEMS[] = {EACH_GAME_SYSTEM(POINT_AT) NULL};
