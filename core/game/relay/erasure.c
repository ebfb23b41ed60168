#include "game/relay/erasure.h"

#include "game/relay/bulletins.h"
#include "session/accounts.h"

const Table RELAY_ERASURES = {"relay_erasure", 1};

static Status add_mentioned(Call *call, Value data, Value *players)
{
    EACH_ITEM (item, data)
        TRY(add_mentioned(call, *item, players));
    EACH_ENTRY (entry, data)
        TRY(add_mentioned(call, entry->value, players));
    const char *id = value_as_text(data);
    if (id && account_load(call, id, &(Account){NULL}).error)
        TRY(player_named(call, data.text, &id));
    if (id && !value_lists(*players, id))
        value_push(call->arena, players, v_text(id));
    return OK;
}

Status erasure_find_players(Call *call, Value data, Value *players)
{
    *players = V_EMPTY_LIST;
    return add_mentioned(call, V_LIST(v_text(call->player), data), players);
}

Status erasure_applies(Call *call, Value post, bool *applies)
{
    *applies = value_get(post, "players").type != VALUE_LIST;
    EACH_ITEM (player, value_get(post, "players")) {
        Account account = {NULL};
        Status loaded = account_load(call, player->text, &account);
        if (loaded.error && !status_is(loaded, "unknown_player"))
            return loaded;
        *applies |= account.deleted;
    }
    return OK;
}

static Status reviewed(Call *call);

static void note_running(void *erasure)
{
    ((Erasure *)erasure)->running = true;
}

static Status review(Call *call, Erasure *erasure, Value pass, Value after, Value erase)
{
    Value message =
        V_MAP({"server", v_text(exchange_server(call->host))}, {"pass", pass}, {"after", after}, {"erase", erase});
    tx_on_commit(call->tx, note_running, erasure);
    return exchange_run(
        call, (ExchangeRequest){.procedure = bulletins_review, .args = message, .then = reviewed, .data = erasure});
}

/* A pass that fails, or that a deletion overtakes, leaves the row as it is, and so another follows. */
static Status reviewed(Call *call)
{
    const Answer *answer = call_data(call, Answer);
    Erasure *erasure = answer->data;
    Value pass = arg(call, "pass"), erase = V_EMPTY_LIST;
    erasure->running = false;
    if (answer->status.error || value_int(pass, "deletions") != erasure->deletions)
        return OK;
    EACH_ITEM (post, value_get(answer->result, "posts")) {
        bool applies;
        TRY(erasure_applies(call, *post, &applies));
        if (applies)
            value_push(call->arena, &erase, value_get(*post, "key"));
    }
    if (erase.count)
        return review(call, erasure, pass, arg(call, "after"), erase);
    if (value_text(answer->result, "next"))
        return review(call, erasure, pass, value_get(answer->result, "next"), V_NULL);
    return tx_put(call->tx, &RELAY_ERASURES, "", value_get(pass, "incarnation"));
}

Status erasure_note_deletion(Call *call, Erasure *erasure)
{
    erasure->deletions++;
    return tx_put(call->tx, &RELAY_ERASURES, "", v_text(""));
}

Status erasure_resume(Call *call, Erasure *erasure, const char *incarnation)
{
    Value clean_in;
    TRY(tx_get(call->tx, &RELAY_ERASURES, "", &clean_in));
    if (erasure->running || !incarnation || clean_in.type == VALUE_NULL ||
        text_equal(value_as_text(clean_in), incarnation))
        return OK;
    return review(call, erasure, V_MAP({"incarnation", v_text(incarnation)}, {"deletions", v_int(erasure->deletions)}),
                  V_NULL, V_NULL);
}
