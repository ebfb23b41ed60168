#include "game/enchant/archive.h"

#include "base/display.h"
#include "base/log.h"
#include "features/backups/backups.h"
#include "game/enchant/catalogue.h"
#include "game/enchant/history.h"
#include "kernel/subcommand/invocation.h"
#include "kernel/time/time.h"
#include "kernel/time/timers.h"
#include "session/accounts.h"
#include "session/name_index.h"
#include "store/archive.h"
#include "store/serial.h"

#define KIND "enchant"

/* Reading them is one transaction, and deleting them another. */
enum { ATTEMPTS_PER_FILE = 1000 };

extern const System ENCHANT_SYSTEM;

const Table ARCHIVED_COUNTS = {"enchant_archived", 1};

/* One file. Its rows leave the store only once it is on the disk. */
typedef struct Filing {
    Job job;
    Arena arena;
    Host *host;
    Value rows;
    Status status;
} Filing;

static Archiver *archiver_of(const Host *host)
{
    return host_state(host, &ENCHANT_SYSTEM);
}

static Value archived_form(Arena *arena, const char *key, Value attempt)
{
    Value row = V_EMPTY_MAP, personal = V_LIST(v_text("name"), v_text("login"), v_text("address"));
    value_add(arena, &row, "attempt", v_int(strtoll(key, NULL, 10)));
    EACH_ENTRY (entry, attempt)
        if (!value_lists(personal, entry->key))
            value_add(arena, &row, entry->key, entry->value);
    const char *admin = value_text(row, "restored_by");
    if (admin && !text_equal(admin, HISTORY_CONSOLE))
        value_set(arena, &row, "restored_by", v_text("an admin"));
    return row;
}

static Status remove_attempt(Call *call, Value row)
{
    Tx *tx = call->tx;
    const char *key = key_number(call->arena, value_int(row, "attempt")), *player = value_text(row, "player");
    Value stored, count;
    TRY(tx_get(tx, &ATTEMPTS, key, &stored));
    if (value_has(stored, "restored_at") != value_has(row, "restored_at"))
        return refuse(call, "changed", "An attempt was undone while it was being archived.");
    TRY(tx_delete(tx, &ATTEMPTS, key));
    TRY(tx_delete(tx, &ATTEMPTS_BY_OWNER, KEY(tx, "%s/%s", player, key)));
    TRY(tx_delete(tx, &ATTEMPTS_BY_OWNER, KEY(tx, "%s/%s", value_text(row, "item"), key)));
    TRY(tx_get(tx, &ARCHIVED_COUNTS, player, &count));
    return tx_put(tx, &ARCHIVED_COUNTS, player, v_int(value_as_int(count) + 1));
}

static Status remove_filed(Call *call)
{
    Value rows = call_data(call, Filing)->rows;
    EACH_ITEM (row, rows)
        TRY(remove_attempt(call, *row));
    return rows.count == ATTEMPTS_PER_FILE ? timer_set(call, ARCHIVE_TIMER, "more", call->now_ms, V_NULL) : OK;
}

static void write_file(Job *job)
{
    Filing *filing = (Filing *)job;
    filing->status = archive_write(&filing->arena, filing->host->setup->data, KIND,
                                   value_int(filing->rows.items[0], "attempt"), filing->rows);
}

static void file_written(Job *job)
{
    Filing *filing = (Filing *)job;
    if (filing->status.error) {
        log_error("old enchant attempts stay in the store: %s", filing->status.error->message);
    } else {
        backups_note_files(filing->host);
        host_transact(filing->host, "archiving enchant attempts", remove_filed, CALL_DATA(Filing, filing));
    }
    arena_free(&filing->arena);
    free(filing);
}

static void start_filing(Call *call)
{
    Archiver *archiver = archiver_of(call->host);
    Filing *filing = NEW(Filing);
    *filing = (Filing){.job = {write_file, file_written}, .host = call->host};
    filing->rows = value_copy(&filing->arena, *call_data(call, Value));
    if (!archiver->worker) {
        archiver->worker = worker_new();
        archiver->finished = trigger_worker(call->host->loop, archiver->worker);
    }
    worker_submit(archiver->worker, &filing->job);
}

Status archive_old_attempts(Call *call)
{
    const Archiver *archiver = archiver_of(call->host);
    int64_t before_ms = call->now_ms - value_int(enchant_config(call->version), "archive_after"), next;
    Value *rows = ARENA_NEW(call->arena, Value);
    if (call->host->clock.frozen || (archiver->worker && worker_backlog(archiver->worker)))
        return OK;
    TRY(serial_next(call->tx, &ATTEMPTS, &next));
    Scan scan = {.table = &ATTEMPTS};
    /* The newest stays, since the next is numbered from it. */
    for (*rows = V_EMPTY_LIST; rows->count < ATTEMPTS_PER_FILE && scan_next(call->tx, &scan) &&
                               strtoll(scan.key, NULL, 10) < next - 1 &&
                               time_from_script(value_get(scan.value, "time")) < before_ms;)
        value_push(call->arena, rows, archived_form(call->arena, scan.key, scan.value));
    TRY(scan.status);
    if (rows->count)
        call_on_commit(call, start_filing, CALL_DATA(Value, rows));
    return OK;
}

void archive_drain(Host *host)
{
    if (archiver_of(host)->worker)
        worker_drain(archiver_of(host)->worker);
}

void archive_stop(Host *host)
{
    trigger_free(archiver_of(host)->finished);
    worker_free(archiver_of(host)->worker);
}

typedef struct Search {
    const char *player, *item;
    int64_t before; /* only attempts with a lower number are left to look at */
    uint32_t limit;
    Value found;
    bool has_more;
} Search;

static Status search_file(Tx *tx, const char *path, Search *search)
{
    SCRATCH(scratch);
    Value rows = V_NULL, account;
    TRY(status_copy(tx->arena, archive_read(&scratch, path, search->item ? search->item : search->player, &rows)));
    for (uint32_t i = rows.count; i-- && !search->has_more;) {
        Value row = rows.items[i];
        if (value_int(row, "attempt") >= search->before || !value_text(row, "player") ||
            (search->player && !text_equal(value_text(row, "player"), search->player)) ||
            (search->item && !text_equal(value_text(row, "item"), search->item)))
            continue;
        search->has_more = search->found.count == search->limit;
        if (search->has_more)
            break;
        search->before = value_int(row, "attempt");
        TRY(tx_get(tx, &ACCOUNTS, value_text(row, "player"), &account));
        value_set(&scratch, &row, "name", value_get(account, "name"));
        value_push(tx->arena, &search->found, value_copy(tx->arena, row));
    }
    return OK;
}

static Status find_player(Tx *tx, const char *typed, const char **id)
{
    Value account;
    TRY(tx_get(tx, &ACCOUNTS, typed, &account));
    *id = typed;
    if (account.type == VALUE_NULL)
        TRY(name_index_find(tx, typed, id));
    return *id ? OK : refusal(tx->arena, "unknown_player", "there is no player \"%s\"", typed);
}

static Status search_archive(Invocation *invocation, Tx *tx)
{
    Value options = invocation->options;
    Search search = {.item = value_text(options, "item"),
                     .before = value_has(options, "before") ? value_int(options, "before") : INT64_MAX,
                     .limit = (uint32_t)value_int(options, "limit"),
                     .found = V_EMPTY_LIST};
    if (value_has(options, "player"))
        TRY(find_player(tx, value_text(options, "player"), &search.player));
    EACH_ITEM (path, archive_files(tx->arena, invocation->setup.data, KIND))
        if (!search.has_more && strtoll(strrchr(path->text, '/') + 1, NULL, 10) < search.before)
            TRY(search_file(tx, path->text, &search));
    invocation->result = V_EMPTY_MAP;
    value_add(tx->arena, &invocation->result, "attempts", search.found);
    if (search.has_more)
        value_add(tx->arena, &invocation->result, "next", v_int(search.before));
    display(&invocation->text, invocation->result);
    return OK;
}

Status archive_search(Invocation *invocation)
{
    return invocation_read_store(invocation, search_archive);
}
