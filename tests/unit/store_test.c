#include "base/compose.h"
#include "base/rng.h"
#include "game/golem/checks.h"
#include "game/golem/eggs.h"
#include "game/golem/places.h"
#include "store/audit.h"
#include "store/format.h"
#include "store/ledger.h"
#include "unit.h"

#include <stdio.h>
#include <unistd.h>

enum { KEYS = 24 };

static const Table ROWS = {"row", 1}, BEFORE = {"rov", 1}, AFTER = {"row0", 1};

typedef struct Fixture {
    Arena *arena;
    char *folder;
    Store *store;
} Fixture;

static Fixture open_fixture(Arena *arena)
{
    Fixture fixture = {arena, arena_text(arena, P_tmpdir "/gristmill-store-XXXXXX")};
    assert_non_null(mkdtemp(fixture.folder));
    assert_ok(store_open(arena, fixture.folder, STORE_WRITE, &fixture.store));
    return fixture;
}

static void flush(Store *store)
{
    assert_ok(store_wait(store));
    store_submit(store);
    assert_ok(store_wait(store));
}

static void reopen(Fixture *fixture)
{
    store_close(fixture->store);
    assert_ok(store_open(fixture->arena, fixture->folder, STORE_WRITE, &fixture->store));
}

static void close_fixture(Fixture *fixture)
{
    static const char *const FILES[] = {"data.mdb", "lock.mdb", "server.lock", ""};
    store_close(fixture->store);
    for (size_t i = 0; i < COUNT_OF(FILES); i++)
        assert_int_equal(remove(arena_format(fixture->arena, "%s/%s", fixture->folder, FILES[i])), 0);
}

/* What the table should hold; 0 is no row. */
typedef struct Model {
    int64_t values[KEYS];
} Model;

static void assert_matches(Tx *tx, const Model *model, bool reverse)
{
    Scan scan = {&ROWS, .reverse = reverse};
    int64_t unseen;
    assert_ok(tx_count(tx, &ROWS, "", &unseen));
    for (int i = 0; i < KEYS; i++) {
        int at = reverse ? KEYS - 1 - i : i;
        Value value;
        assert_ok(tx_get(tx, &ROWS, key_number(tx->arena, at), &value));
        assert_int_equal(value_as_int(value), model->values[at]);
        if (!model->values[at])
            continue;
        assert_true(scan_next(tx, &scan));
        assert_string_equal(scan.key, key_number(tx->arena, at));
        assert_int_equal(scan.value.integer, model->values[at]);
        unseen--;
    }
    assert_int_equal(unseen, 0);
    assert_false(scan_next(tx, &scan));
    assert_ok(scan.status);
}

static void scribble(Tx *tx, Model *model, Rng *rng, int levels)
{
    for (uint64_t steps = rng_below(rng, 6); steps; steps--) {
        int64_t at = (int64_t)rng_below(rng, KEYS), value = (int64_t)rng_below(rng, 2) * (int64_t)rng_below(rng, 1000);
        const char *key = key_number(tx->arena, at);
        model->values[at] = value;
        assert_ok(value ? tx_put(tx, &ROWS, key, v_int(value)) : tx_delete(tx, &ROWS, key));
        assert_ok(tx_put(tx, rng_below(rng, 2) ? &BEFORE : &AFTER, key, v_int(-1)));
        if (!levels || rng_below(rng, 3))
            continue;
        Model saved = *model;
        Savepoint savepoint = tx_savepoint(tx);
        scribble(tx, model, rng, levels - 1);
        if (rng_below(rng, 2)) {
            tx_rollback_to(tx, savepoint);
            *model = saved;
        }
    }
    /* Writes are put in order by a scan, so some must go unscanned until they are taken back or stored. */
    if (rng_below(rng, 2))
        assert_matches(tx, model, rng_below(rng, 2));
}

TEST(reads_and_scans_agree_with_a_model_through_savepoints_batches_and_reopening)
{
    Fixture fixture = open_fixture(ARENA);
    Model model = {0};
    Rng rng = {2026};
    for (int round = 0; round < 600; round++) {
        SCRATCH(arena);
        Tx tx = tx_begin(fixture.store, &arena);
        Model changed = model;
        scribble(&tx, &changed, &rng, 2);
        bool keep = rng_below(&rng, 4);
        (keep ? tx_commit : tx_abort)(&tx);
        model = keep ? changed : model;
        uint64_t next = rng_below(&rng, 40);
        if (next < 6)
            store_submit(fixture.store);
        if (next >= 6 && next < 9)
            assert_ok(store_wait(fixture.store));
        if (next == 9) {
            flush(fixture.store);
            reopen(&fixture);
        }
    }
    close_fixture(&fixture);
}

enum { MANY_KEYS = 4000, LONGEST_ROW = 5000 };

/* Long keys make for a deep tree. */
static const char *long_key(Arena *arena, uint64_t at)
{
    return arena_format(arena, "%0150d", (int)at);
}

/* `sizes` has that of each row, or 0 for none. */
static void rewrite_a_stretch(Tx *tx, uint32_t sizes[MANY_KEYS], Rng *rng)
{
    static const char ZEROES[LONGEST_ROW];
    uint64_t at = rng_below(rng, MANY_KEYS), end = at + rng_below(rng, MANY_KEYS / 2), deleted = rng_below(rng, 11);
    for (; at < MIN(end, MANY_KEYS); at++) {
        uint64_t most = rng_below(rng, 50) ? 300 : LONGEST_ROW;
        sizes[at] = rng_below(rng, 10) < deleted ? 0 : 1 + (uint32_t)rng_below(rng, most);
        const char *key = long_key(tx->arena, at);
        assert_ok(sizes[at] ? tx_put(tx, &ROWS, key, v_bytes(ZEROES, sizes[at])) : tx_delete(tx, &ROWS, key));
    }
}

/* One cursor writes a whole batch, and must keep its place as pages are split, merged and emptied under it. */
TEST(batches_that_reshape_the_tree_store_exactly_their_rows)
{
    Fixture fixture = open_fixture(ARENA);
    uint32_t sizes[MANY_KEYS] = {0};
    Rng rng = {7};
    for (int round = 0; round < 60; round++) {
        SCRATCH(arena);
        Tx tx = tx_begin(fixture.store, &arena);
        for (int i = 0; i < 3; i++)
            rewrite_a_stretch(&tx, sizes, &rng);
        tx_commit(&tx);
        flush(fixture.store);
        tx = tx_begin(fixture.store, &arena);
        Scan scan = {&ROWS};
        for (uint64_t at = 0; at < MANY_KEYS; at++) {
            if (!sizes[at])
                continue;
            assert_true(scan_next(&tx, &scan));
            assert_string_equal(scan.key, long_key(&arena, at));
            assert_int_equal(scan.value.count, sizes[at]);
        }
        assert_false(scan_next(&tx, &scan));
        tx_abort(&tx);
    }
    close_fixture(&fixture);
}

TEST(keys_are_written_as_printf_would_write_them)
{
    char text[300] = "", expected[400];
    for (size_t size = 0; size < sizeof text - 1; text[size++] = 'x') {
        (void)snprintf(expected, sizeof expected, "a/%s/bc.", text);
        assert_string_equal(arena_format(ARENA, "a/%s/%s.", text, "bc"), expected);
    }
    assert_string_equal(arena_format(ARENA, "%s/%d%%/%s", "a", 5, "b"), "a/5%/b");
    assert_string_equal(total_format(ARENA, 0), "0");
    assert_string_equal(total_format(ARENA, UINT64_MAX), "18446744073709551615");
    assert_string_equal(total_format(ARENA, -total_parse("30000000000000000007")), "-30000000000000000007");
    assert_string_equal(key_number(ARENA, 0), "0000000000000000");
    assert_string_equal(key_number(ARENA, 1204), "0000000000001204");
    assert_string_equal(key_number(ARENA, INT64_MAX), "9223372036854775807");
}

TEST(a_record_comes_back_as_it_was_stored)
{
    const char *json = "{'a':[null,true,-9007199254740991,0.5,'é'],'b':{},'c':[]}";
    Value bytes = record_encode(ARENA, &ROWS, parse(ARENA, json)), value;
    assert_ok(record_decode(ARENA, &ROWS, bytes.text, bytes.count, &value));
    assert_value(value, json);
    for (size_t size = 0; size < bytes.count; size++)
        assert_non_null(record_decode(ARENA, &ROWS, bytes.text, size, &value).error);
}

static Status add_version(Arena *arena, int from, Value *record)
{
    value_push(arena, record, v_int(from));
    return OK;
}

TEST(an_old_record_is_upgraded_step_by_step_and_a_newer_store_is_refused)
{
    static const Table THIRD = {"row", 3, add_version};
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    Value value;
    assert_ok(tx_put(&tx, &ROWS, "a", V_EMPTY_LIST));
    assert_ok(format_adopt(&tx, "test", (const Table *const[]){&THIRD, NULL}, NULL));
    assert_ok(tx_get(&tx, &THIRD, "a", &value));
    assert_value(value, "[1,2]");
    assert_code(format_adopt(&tx, "test", (const Table *const[]){&ROWS, NULL}, NULL), "newer_store");
    tx_abort(&tx);
    close_fixture(&fixture);
}

TEST(the_deepest_record_that_can_be_stored_can_be_read)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    Value deep = v_int(1), read;
    for (int i = 0; i < TX_MAX_RECORD_DEPTH; i++)
        deep = value_copy(ARENA, V_LIST(deep));
    assert_ok(tx_put(&tx, &ROWS, "a", deep));
    assert_ok(tx_get(&tx, &ROWS, "a", &read));
    assert_value(read, unparse(ARENA, deep));
    assert_code(tx_put(&tx, &ROWS, "a", V_LIST(deep)), "too_deep");
    tx_abort(&tx);
    close_fixture(&fixture);
}

static Audit audited(Tx *tx)
{
    Audit audit = audit_begin(tx, tx->arena);
    audit_ledger(&audit);
    return audit;
}

TEST(the_books_balance_and_name_each_faucet_and_sink)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    assert_ok(ledger_mint(&tx, "ada", CASH, LEDGER_MAX, "quest"));
    assert_ok(ledger_mint(&tx, "bram", CASH, LEDGER_MAX, "quest"));
    assert_code(ledger_mint(&tx, "ada", CASH, 1, "quest"), "over_limit");
    assert_ok(ledger_burn(&tx, "bram", CASH, 10, "tax"));
    assert_ok(ledger_move(&tx, "ada", "bram", CASH, 4));
    assert_code(ledger_move(&tx, "cleo", "ada", CASH, 1), "not_enough");
    assert_code(ledger_move(&tx, "ada", "cleo", CASH, -1), "bad_amount");
    Audit audit = audited(&tx);
    assert_value(audit.problems, "[]");
    assert_value(audit.books, "{'cash':{'held':'18014398509481972','minted':'18014398509481982','burned':'10',"
                              "'faucets':{'quest':'18014398509481982'},'sinks':{'tax':'10'}}}");
    tx_abort(&tx);
    close_fixture(&fixture);
}

TEST(a_unique_item_has_one_place_and_the_audit_finds_a_second)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    Unique sword = {.item = "sword", .owner = "ada"}, found;
    Value uids;
    assert_ok(ledger_mint_unique(&tx, &sword, "smithy"));
    assert_ok(ledger_update_unique(&tx, "ada", sword.uid, v_int(4)));
    assert_ok(ledger_move_unique(&tx, "ada", sword.uid, "bram"));
    assert_code(ledger_move_unique(&tx, "ada", sword.uid, "cleo"), "not_owned");
    assert_code(ledger_burn_unique(&tx, "ada", sword.uid, "break"), "not_owned");
    assert_ok(ledger_get_unique(&tx, "bram", sword.uid, &found));
    assert_value(found.data, "4");
    assert_ok(ledger_uids(&tx, "ada", NULL, &uids));
    assert_value(uids, "[]");
    assert_value(audited(&tx).problems, "[]");

    Savepoint sound = tx_savepoint(&tx);
    assert_ok(tx_put(&tx, &LEDGER_HOLDINGS, KEY(&tx, "ada/sword/%s", sword.uid), v_bool(true)));
    assert_int_equal(audited(&tx).problems.count, 1);
    tx_rollback_to(&tx, sound);
    assert_ok(ledger_burn_unique(&tx, "bram", sword.uid, "break"));
    assert_string_equal(value_text(value_get(audited(&tx).books, "sword"), "held"), "0");
    tx_abort(&tx);
    close_fixture(&fixture);
}

static int64_t cash_at(Tx *tx, int64_t now_ms)
{
    int64_t cash;
    tx->now_ms = now_ms;
    assert_ok(ledger_balance(tx, "ada", CASH, &cash));
    return cash;
}

TEST(income_carries_fractions_pays_no_hour_twice_and_stops_at_the_limit)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    assert_ok(ledger_set_income(&tx, "ada", (Income){736000, 64000, "income", "upkeep"}, 0));
    for (tx.now_ms = 0; tx.now_ms <= 1000000; tx.now_ms += 500)
        assert_ok(ledger_burn(&tx, "ada", CASH, 0, "nothing"));
    assert_int_equal(cash_at(&tx, 1000000), 736);
    assert_value(value_get(value_get(audited(&tx).books, CASH), "sinks"), "{'upkeep':'64'}");

    assert_int_equal(cash_at(&tx, 1000), 736);
    assert_ok(ledger_burn(&tx, "ada", CASH, 36, "shop"));
    assert_int_equal(cash_at(&tx, 2000000), 1436);

    assert_ok(ledger_set_income(&tx, "ada", (Income){(Total)LEDGER_MAX * 1000, 7, "income", "upkeep"}, tx.now_ms));
    assert_int_equal(cash_at(&tx, INT64_C(1) << 45), LEDGER_MAX);
    assert_ok(ledger_burn(&tx, "ada", CASH, 5, "shop"));
    assert_int_equal(cash_at(&tx, tx.now_ms), LEDGER_MAX - 5);
    assert_int_equal(audited(&tx).problems.count, 0);
    tx_abort(&tx);
    close_fixture(&fixture);
}

TEST(a_suspended_income_is_paid_its_new_rate_from_that_moment_even_if_cash_moves_first)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    Income income = {.net = 10000000, .faucet = "income", .sink = "upkeep"};
    Total earned;
    assert_ok(ledger_set_income(&tx, "ada", income, 0));
    tx.now_ms = 5000;
    assert_ok(ledger_suspend_incomes(&tx));
    tx.now_ms = 7000;
    assert_ok(ledger_burn(&tx, "ada", CASH, 20, "shop"));
    assert_ok(ledger_suspend_incomes(&tx));
    assert_int_equal(cash_at(&tx, 9000), 30);

    assert_ok(ledger_income(&tx, "ada", &income));
    income.net = 1000000;
    assert_ok(ledger_set_income(&tx, "ada", income, income.suspended_ms));
    assert_int_equal(cash_at(&tx, 15000), 40);
    assert_ok(ledger_earned(&tx, "ada", &earned));
    assert_int_equal((int64_t)earned, 60);
    assert_int_equal(audited(&tx).problems.count, 0);
    tx_abort(&tx);
    close_fixture(&fixture);
}

static const char *golem_problems(Tx *tx)
{
    Audit audit = audit_begin(tx, tx->arena);
    golem_audit(&audit);
    return text_join(tx->arena, audit.problems, "\n");
}

TEST(the_audit_finds_a_golem_in_two_places_or_in_none)
{
    Fixture fixture = open_fixture(ARENA);
    Tx tx = tx_begin(fixture.store, ARENA);
    Golem golem = {"g", {"stone", 1}, "mine", .place = {MOUNTED, 2}};
    assert_ok(ledger_mint_unique(&tx, &(Unique){"g", "golem", "ada", record_store(ARENA, &golem)}, "drop"));
    assert_string_equal(golem_problems(&tx), "unique/g: is a golem that is not where its record says");
    assert_ok(tx_put(&tx, &GOLEM_PEDESTALS, "ada/2", v_text("g")));
    assert_string_equal(golem_problems(&tx), "");
    assert_ok(tx_put(&tx, &GOLEM_PEDESTALS, "bram/1", v_text("g")));
    assert_ok(tx_put(&tx, &GOLEM_HANDS, "bram", v_text("g")));
    assert_ok(tx_put(&tx, &GOLEM_EGGS, "ada/1", V_MAP({"child", record_pack(ARENA, &golem)})));
    assert_string_equal(golem_problems(&tx), "golem_pedestal/bram/1: holds a golem that is elsewhere\n"
                                             "golem_hand/bram: holds a golem that is elsewhere\n"
                                             "golem_egg/ada/1: holds a golem that has hatched");
    tx_abort(&tx);
    close_fixture(&fixture);
}

RUN(CASE(income_carries_fractions_pays_no_hour_twice_and_stops_at_the_limit),
    CASE(the_audit_finds_a_golem_in_two_places_or_in_none),
    CASE(reads_and_scans_agree_with_a_model_through_savepoints_batches_and_reopening),
    CASE(batches_that_reshape_the_tree_store_exactly_their_rows),
    CASE(a_suspended_income_is_paid_its_new_rate_from_that_moment_even_if_cash_moves_first),
    CASE(a_record_comes_back_as_it_was_stored), CASE(keys_are_written_as_printf_would_write_them),
    CASE(an_old_record_is_upgraded_step_by_step_and_a_newer_store_is_refused),
    CASE(the_deepest_record_that_can_be_stored_can_be_read), CASE(the_books_balance_and_name_each_faucet_and_sink),
    CASE(a_unique_item_has_one_place_and_the_audit_finds_a_second))
