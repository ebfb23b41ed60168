#include "features/backups/deletions.h"

#include "base/log.h"
#include "features/backups/replay.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/deletion.h"

#define META_TO_DELETE "accounts_to_delete"

/* While the market replays what the restore lost, which may name the player, nobody is let in. */
enum { REPLAY_WAIT_MS = 200 };

typedef struct Search {
    Arena *arena;
    Rebuild *rebuild;
    Value by_player, by_admin; /* ids of accounts that are deleted in the history, and not in the restored store */
} Search;

static Status note_account(Arena *arena, Search *search, const char *id, Bytes record)
{
    Value latest, restored;
    TRY(record_decode(arena, &ACCOUNTS, record.at, record.size, &latest));
    if (!value_bool(latest, "deleted"))
        return OK;
    TRY(rebuild_get(arena, search->rebuild, &ACCOUNTS, id, &restored));
    bool by_admin = text_equal(value_text(latest, "logout_reason"), LOGOUT_DELETED_BY_ADMIN);
    Value *list = by_admin ? &search->by_admin : &search->by_player;
    if (restored.type != VALUE_NULL && !value_bool(restored, "deleted") && !value_lists(*list, id))
        value_push(search->arena, list, v_text(arena_text(search->arena, id)));
    return OK;
}

static Status search_rows(Arena *arena, Replay *replay, Bytes rows, bool of_copy)
{
    const char *prefix = arena_format(arena, "%s/", ACCOUNTS.name);
    size_t length = strlen(prefix);
    for (StoredRow row; !replay->has_enough && row_take(&rows, &row);) {
        int order = memcmp(row.key.at, prefix, MIN(length, row.key.size));
        replay->has_enough = of_copy && order > 0;
        if (order == 0 && row.key.size > length && row.value.size)
            TRY(note_account(arena, replay->data, arena_copy(arena, row.key.at + length, row.key.size - length),
                             row.value));
    }
    return OK;
}

/* A deleted account keeps its row, so the newest full copy and the segments after it know of them all. */
Status deletions_carry_back(Arena *arena, Source *source, const char *history, HistoryFiles files, Rebuild *rebuild,
                            Value *notes)
{
    Search search = {.arena = arena, .rebuild = rebuild, .by_admin = V_EMPTY_LIST};
    Replay replay = {
        .source = source, .history = history, .until_ms = INT64_MAX, .take_rows = search_rows, .data = &search};
    TRY(rebuild_get(arena, rebuild, &META_TABLE, META_TO_DELETE, &search.by_player));
    search.by_player = search.by_player.type == VALUE_LIST ? search.by_player : V_EMPTY_LIST;
    EACH_FILE_NEWEST_FIRST(copy, files)
    {
        Status status = copy->kind == FILE_SEGMENT ? OK : replay_copy(arena, &replay, copy->name);
        if (copy->kind == FILE_SEGMENT || is_damage(status))
            continue;
        TRY(status);
        TRY(replay_segments(arena, &replay, files));
        break;
    }
    EACH_ITEM (id, search.by_admin)
        value_push(arena, notes,
                   v_text(arena_format(arena, "account %s is back, though an admin deleted it later", id->text)));
    if (!search.by_player.count)
        return OK;
    value_push(arena, notes,
               v_text(arena_format(arena, "accounts that their players deleted later will be deleted again: %u",
                                   search.by_player.count)));
    return rebuild_put(arena, rebuild, &META_TABLE, META_TO_DELETE, search.by_player);
}

Status deletions_resume(Call *call)
{
    Value ids;
    TRY(tx_get(call->tx, &META_TABLE, META_TO_DELETE, &ids));
    EACH_ITEM (id, ids)
        TRY(timer_set(call, DELETIONS_TIMER, id->text, call->now_ms + REPLAY_WAIT_MS, V_NULL));
    return ids.type == VALUE_NULL ? OK : tx_delete(call->tx, &META_TABLE, META_TO_DELETE);
}

static Status delete_account(Call *call)
{
    return account_delete(call, call->timer->key, LOGOUT_DELETED);
}

/* It is refused while the player has a listing or a payment from that earlier time, which all end by themselves. */
Status deletions_delete_again(Call *call)
{
    const char *player = call->timer->key;
    if (call->host->barred)
        return timer_set(call, DELETIONS_TIMER, player, call->now_ms + REPLAY_WAIT_MS, V_NULL);
    Status status = call_attempt(call, delete_account);
    if (!status.error)
        call_log(call, "account %s was deleted after the moment that was restored, and has been again", player);
    if (!status.error || status_is(status, "account_deleted"))
        return OK;
    if (!status.error->refusal)
        return status;
    if (call->args.type == VALUE_NULL)
        log_warn("account %s will be deleted again once that is possible: %s", player, status.error->message);
    return timer_set(call, DELETIONS_TIMER, player, call->now_ms + MINUTE_MS, v_bool(true));
}
