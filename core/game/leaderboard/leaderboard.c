/* Leaderboards across all the servers on an exchange. scores.h is a server's half, and standings.h the exchange's. */
#include "game/exchange/conversation.h"
#include "game/leaderboard/scores.h"
#include "game/leaderboard/standings.h"
#include "session/accounts.h"

#define SEND_TIMER "leaderboard.send"
#define LEADERBOARD "leaderboard"

enum { MAX_BOARDS = 100, MAX_TOP = 100 };

typedef struct Leaderboards {
    Conversation conversation;
    int64_t mark; /* the last that the exchange told. If it is wrong, the next answer says so */
} Leaderboards;

extern const System LEADERBOARD_SYSTEM;

static Leaderboards *leaderboards_of(const Host *host)
{
    return host_state(host, &LEADERBOARD_SYSTEM);
}

static Status speak(Call *call)
{
    return scores_message(call, leaderboards_of(call->host)->mark, &call->result);
}

static Status hear(Call *call, Value mark, bool *more)
{
    leaderboards_of(call->host)->mark = mark.integer;
    return scores_differ_from(call, mark.integer, more);
}

static Status send_scores(Call *call)
{
    return conversation_step(call, &leaderboards_of(call->host)->conversation);
}

static void start(Host *host)
{
    *leaderboards_of(host) = (Leaderboards){.conversation = {.system = &LEADERBOARD_SYSTEM,
                                                             .procedure = standings_update,
                                                             .speak = speak,
                                                             .hear = hear,
                                                             .timer = SEND_TIMER},
                                            .mark = SCORES_MARK_UNKNOWN};
    conversation_start(&leaderboards_of(host)->conversation, host);
}

static void stop(Host *host)
{
    conversation_stop(&leaderboards_of(host)->conversation);
}

static Status adopt(Call *call)
{
    Leaderboards *boards = leaderboards_of(call->host);
    TRY(scores_open(call));
    return boards->mark == SCORES_MARK_UNKNOWN ? conversation_prompt(call, &boards->conversation) : OK;
}

static Status forget_player(Call *call)
{
    TRY(scores_erase(call, call->player));
    return conversation_prompt(call, &leaderboards_of(call->host)->conversation);
}

static Status export_player(Call *call)
{
    Value scores;
    TRY(scores_of_player(call, call->player, &scores));
    return call_add(call, "leaderboards", scores);
}

static Status lua_leaderboard(Call *call)
{
    if (version_all(call->version, LEADERBOARD)->count == MAX_BOARDS)
        return mistake(call, "there may be at most %d leaderboards", MAX_BOARDS);
    call->result = value_object(call->arena, "Leaderboard", V_MAP({"name", arg(call, "name")}));
    return version_define(call, LEADERBOARD, (Definition){arg_text(call, "name")});
}

static Status board_argument(Call *call, const char **board)
{
    *board = value_text(arg(call, "self"), "name");
    if (!*board || !version_find(call->version, LEADERBOARD, *board))
        return mistake(call, "this leaderboard has been altered; get it from gm.leaderboard");
    return OK;
}

static Status lua_set(Call *call)
{
    const char *board, *player;
    bool changed;
    TRY(board_argument(call, &board));
    TRY(player_argument(call, "player", &player));
    Account account;
    TRY(account_load(call, player, &account));
    TRY(scores_set(call, board, player, account.deleted ? 0 : arg_int(call, "score"), &changed));
    return changed ? conversation_prompt(call, &leaderboards_of(call->host)->conversation) : OK;
}

static Status lua_top(Call *call)
{
    const char *board;
    Value entries;
    TRY(board_argument(call, &board));
    TRY(exchange_read_cached(call, standings_top, V_MAP({"board", v_text(board)}, {"count", arg(call, "limit")}),
                             &entries));
    call->result = entries.type == VALUE_NULL ? V_NULL : V_EMPTY_LIST;
    EACH_ITEM (entry, entries) {
        Value server = exchange_is_shared(call->host) ? value_get(*entry, "server") : V_NULL;
        value_push(
            call->arena, &call->result,
            value_copy(call->arena, V_MAP({"rank", value_get(*entry, "rank")}, {"score", value_get(*entry, "score")},
                                          {"player", value_get(*entry, "player")}, {"name", value_get(*entry, "name")},
                                          {"server", server})));
    }
    return OK;
}

static Status lua_standing(Call *call)
{
    const char *board, *player;
    int64_t score;
    Value place = V_NULL;
    TRY(board_argument(call, &board));
    TRY(player_argument(call, "player", &player));
    TRY(scores_get(call, board, player, &score));
    TRY(call_add(call, "score", v_int(score)));
    if (score)
        TRY(exchange_read_cached(call, standings_place, V_MAP({"board", v_text(board)}, {"score", v_int(score)}),
                                 &place));
    if (place.type == VALUE_NULL)
        return OK;
    int64_t rank = value_int(place, "above") + 1;
    TRY(call_add(call, "rank", v_int(rank)));
    /* Their own score may still be on its way there. */
    return call_add(call, "among", v_int(MAX(value_int(place, "all"), rank)));
}

const System LEADERBOARD_SYSTEM = {
    "leaderboard",
    "A board ranks the players of every server on [the exchange](market.md#sharing-it-between-servers). What a script "
    "reads of a shared one may be a second or two old, and a screen is drawn again when it changes.",
    .classes = CLASSES(
        {"Leaderboard", "Scores, highest first. Equal ones share a rank, and whoever got there first comes first."},
        {"Leader", "One line of a board.",
         FIELDS({"rank", SCHEMA_INT}, {"score", SCHEMA_INT}, {"player", SCHEMA_NAME, "Their id on their own server."},
                {"name", SCHEMA_TEXT}, {"server", SCHEMA_NAME, "On a shared exchange.", .optional = true})},
        {"Standing", "One player's place.",
         FIELDS({"score", SCHEMA_INT},
                {"rank", SCHEMA_INT, "If they have a score, once a shared exchange has answered.", .optional = true},
                {"among", SCHEMA_INT, "How many have a score.", .optional = true})}),
    .functions = FUNCTIONS(
        {"leaderboard", "Defines a board. Servers share those that have the same name.", lua_leaderboard, PHASE_LOAD,
         FIELDS({"name", SCHEMA_NAME}), "Leaderboard"},
        {"Leaderboard:set", "Sets a player's score. With 0 they are not on the board.", lua_set, PHASE_WRITE,
         FIELDS(SELF("Leaderboard"), OBJECT("player", "Player", NULL),
                {"score", SCHEMA_INT, .max = (double)VALUE_INT_MAX})},
        {"Leaderboard:top", "The highest, or `nil` until a shared exchange has answered.", lua_top, PHASE_READ,
         FIELDS(SELF("Leaderboard"), {"limit", SCHEMA_INT, "The most lines.", 1, MAX_TOP, DEFAULT_INT(10)}),
         "Leader[]?"},
        {"Leaderboard:standing", "A player's score and rank, however far down that is.", lua_standing, PHASE_READ,
         FIELDS(SELF("Leaderboard"), OBJECT("player", "Player", NULL)), "Standing"}),
    .timers = TIMERS({SEND_TIMER, send_scores}),
    .tables = TABLES(&SCORES, &SCORE_CHANGES, &SCORE_HOME, &STANDINGS_MARKS, &STANDINGS_ENTRIES, &STANDINGS_ORDER,
                     &STANDINGS_COUNTS),
    .adopt = adopt,
    .state_size = sizeof(Leaderboards),
    .start = start,
    .stop = stop,
    .forget_player = forget_player,
    .export_player = export_player,
};
