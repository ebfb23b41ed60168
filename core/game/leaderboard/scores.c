#include "game/leaderboard/scores.h"

#include "game/exchange/exchange.h"
#include "game/leaderboard/standings.h"
#include "session/accounts.h"

const Table SCORES = {"score", 1};
const Table SCORE_CHANGES = {"score_change", 1};
const Table SCORE_HOME = {"score_home", 1};

typedef struct ScoreHome {
    const char *id;
    int64_t newest, sent;
} ScoreHome;

static Status load_home(Call *call, ScoreHome *home)
{
    Value row;
    TRY(tx_get(call->tx, &SCORE_HOME, "", &row));
    *home =
        (ScoreHome){.id = value_text(row, "id"), .newest = value_int(row, "newest"), .sent = value_int(row, "sent")};
    return OK;
}

static Status save_home(Call *call, ScoreHome home)
{
    return tx_put(call->tx, &SCORE_HOME, "",
                  V_MAP({"id", v_text(home.id)}, {"newest", v_int(home.newest)}, {"sent", v_int(home.sent)}));
}

Status scores_open(Call *call)
{
    ScoreHome home;
    TRY(load_home(call, &home));
    return home.id ? OK : save_home(call, (ScoreHome){call_new_id(call)});
}

Status scores_get(Call *call, const char *board, const char *player, int64_t *score)
{
    Value row;
    TRY(tx_get(call->tx, &SCORES, KEY(call->tx, "%s/%s", board, player), &row));
    *score = value_int(row, "score");
    return OK;
}

Status scores_set(Call *call, const char *board, const char *player, int64_t score, bool *changed)
{
    const char *key = KEY(call->tx, "%s/%s", board, player);
    Value old;
    ScoreHome home;
    TRY(tx_get(call->tx, &SCORES, key, &old));
    *changed = score != value_int(old, "score");
    if (!*changed)
        return OK;
    TRY(load_home(call, &home));
    if (old.type != VALUE_NULL)
        TRY(tx_delete(call->tx, &SCORE_CHANGES, key_number(call->arena, value_int(old, "change"))));
    TRY(tx_put(call->tx, &SCORE_CHANGES, key_number(call->arena, ++home.newest), v_text(key)));
    TRY(save_home(call, home));
    return tx_put(call->tx, &SCORES, key,
                  V_MAP({"score", v_int(score)}, {"at_ms", v_int(call->now_ms)}, {"change", v_int(home.newest)}));
}

Status scores_of_player(Call *call, const char *player, Value *scores)
{
    Scan scan = {.table = &SCORES};
    for (*scores = V_EMPTY_MAP; scan_next(call->tx, &scan);) {
        const char *board = arena_copy(call->arena, scan.key, strcspn(scan.key, "/"));
        int64_t score;
        TRY(scores_get(call, board, player, &score));
        if (score)
            value_add(call->arena, scores, board, v_int(score));
        /* No id sorts after a tilde, so this skips to the next board. */
        scan = (Scan){.table = &SCORES, .key = KEY(call->tx, "%s/~", board)};
    }
    return scan.status;
}

Status scores_erase(Call *call, const char *player)
{
    Shared embedded = shared_in_store(call->tx);
    ScoreHome home;
    Value scores;
    TRY(load_home(call, &home));
    TRY(scores_of_player(call, player, &scores));
    EACH_ENTRY (board, scores)
        TRY(scores_set(call, board->key, player, 0, &(bool){false}));
    /* A server that has moved to a shared exchange still has the rows of its own. */
    return home.id ? standings_erase(&embedded, home.id, player) : OK;
}

static Status add_change(Call *call, const char *key, Value *changes, int64_t *number)
{
    Value row;
    Account account;
    TRY(tx_get(call->tx, &SCORES, key, &row));
    TRY(account_load(call, strchr(key, '/') + 1, &account));
    Value entry = V_MAP({"board", v_text(arena_copy(call->arena, key, strcspn(key, "/")))},
                        {"player", v_text(account.id)}, {"name", v_text(account.name)},
                        {"server", v_text(exchange_server(call->host))}, {"score", value_get(row, "score")},
                        {"at_ms", v_int(MAX(value_int(row, "at_ms") + exchange_clock_lead_ms(call), 0))});
    value_push(call->arena, changes, value_copy(call->arena, entry));
    *number = value_int(row, "change");
    return OK;
}

Status scores_message(Call *call, int64_t mark, Value *message)
{
    ScoreHome home;
    Value changes = V_EMPTY_LIST;
    int64_t until = mark;
    TRY(load_home(call, &home));
    Scan scan = {&SCORE_CHANGES, .key = key_number(call->arena, MAX(mark, 0))};
    /* `sent` is durable before the message leaves, so a mark beyond it means that this store has gone back in time. */
    bool was_restored = mark > home.sent;
    while (mark != SCORES_MARK_UNKNOWN && !was_restored && changes.count < STANDINGS_BATCH &&
           scan_next(call->tx, &scan))
        TRY(add_change(call, scan.value.text, &changes, &until));
    TRY(scan.status);
    if (changes.count && until > home.sent)
        TRY(save_home(call, (ScoreHome){.id = home.id, .newest = home.newest, .sent = until}));
    *message = value_copy(call->arena, V_MAP({"home", v_text(home.id)}, {"clear", v_bool(was_restored)},
                                             {"after", v_int(mark)}, {"until", v_int(until)}, {"changes", changes}));
    return OK;
}

Status scores_differ_from(Call *call, int64_t mark, bool *differ)
{
    ScoreHome home;
    TRY(load_home(call, &home));
    *differ = mark < home.newest || mark > home.sent;
    return OK;
}
