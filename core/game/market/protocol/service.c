#include "game/market/protocol/service.h"

#include "base/rng.h"
#include "game/market/protocol/decide.h"
#include "game/market/protocol/directory.h"

enum { MAX_EXPIRIES = 8 };

const Table SERVICE_EPOCHS = {"exchange_visit", 1};

/* One message being answered, with all that is read before anything is decided. */
typedef struct Visit {
    Shared *shared;
    Value message, *answer;
    const char *home;
    int64_t now_ms;
    Directory directory;
    Value row, restore, head, last_applied, due;
    Outcome newest;
} Visit;

static void tell(Visit *visit, const char *name, Value value)
{
    value_add(visit->shared->arena, visit->answer, name, value);
}

static Status look_around(Visit *visit)
{
    Shared *shared = visit->shared;
    const char *applied = books_number_key(shared->arena, visit->home, value_int(visit->message, "applied"));
    TRY(directory_load(shared, &visit->directory));
    TRY(shared_get(shared, &SERVICE_EPOCHS, visit->home, &visit->row));
    TRY(shared_get(shared, &SHARED_RESTORES, "", &visit->restore));
    TRY(shared_get(shared, &BOOKS_HEADS, visit->home, &visit->head));
    TRY(shared_get(shared, &BOOKS_LOGS, applied, &visit->last_applied));
    TRY(books_outcome(shared, value_text(visit->message, "newest"), &visit->newest));
    return shared_scan(shared, (Range){&BOOKS_DUE, .limit = MAX_EXPIRIES}, &visit->due);
}

static Status greet(Visit *visit)
{
    Arena *arena = visit->shared->arena;
    Directory *directory = &visit->directory;
    const char *remembered = value_text(visit->message, "exchange"), *name = value_text(visit->message, "name");
    if (!directory->id) {
        directory->id = remembered ? remembered : id_of(arena, visit->home, strlen(visit->home));
        directory->restore = value_as_text(visit->restore);
    }
    if (remembered && !text_equal(remembered, directory->id))
        return refusal(arena, "other_exchange", "exchange.url is not the exchange that this server has traded on");
    if (value_bool(visit->message, "shared"))
        TRY(directory_check_name(arena, directory, visit->home, name));
    bool forgotten = remembered && !directory_find(directory, visit->home);
    TRY(directory_enrol(arena, directory, visit->home, name, &(Member *){NULL}));
    if (forgotten)
        directory_close(directory);
    return OK;
}

/* Either the admin has said so, or this home has heard of an outcome that is not here. */
static void notice_restore(Visit *visit)
{
    Directory *directory = &visit->directory;
    const Member *member = directory_find(directory, visit->home);
    bool ahead =
        value_text(visit->message, "newest") && !visit->newest.token && member && member->to_upload != UPLOAD_ALL;
    if (ahead || !text_equal(directory->restore, value_as_text(visit->restore)))
        directory_close(directory);
    directory->restore = value_as_text(visit->restore);
}

static void excuse(Visit *visit)
{
    Directory *directory = &visit->directory;
    for (Member *member = directory->members; member < directory->members + directory->count; member++) {
        if (member->blocking && value_lists(value_get(visit->message, "without"), member->name)) {
            member->blocking = false;
            directory->changed = true;
        }
    }
}

/* A home that joined after the backup was made may be known only from the outcomes of others. */
static Status await_party(Visit *visit, Party party)
{
    Member *member;
    if (!party.home || directory_find(&visit->directory, party.home))
        return OK;
    TRY(directory_enrol(visit->shared->arena, &visit->directory, party.home, party.server, &member));
    member->blocking = true;
    return OK;
}

static Status take_upload(Visit *visit, Member *member)
{
    Value conflicts = V_EMPTY_LIST;
    if (!member->to_upload || member->to_upload != value_int(visit->message, "owes"))
        return OK;
    member->to_upload = value_int(visit->message, "rest");
    member->blocking &= member->to_upload > 0;
    visit->directory.changed = true;
    EACH_ITEM (row, value_get(visit->message, "deeds")) {
        Outcome outcome = outcome_read(*row);
        bool conflict;
        TRY(books_record(visit->shared, &outcome, &conflict));
        TRY(await_party(visit, outcome.by));
        TRY(await_party(visit, outcome.listing.seller));
        if (conflict)
            value_push(visit->shared->arena, &conflicts, v_text(outcome.token));
    }
    tell(visit, "conflicts", conflicts);
    return OK;
}

static Status expire_due(Visit *visit)
{
    EACH_ITEM (row, visit->due)
        if (strtoll(value_text(*row, "key"), NULL, 10) <= visit->now_ms)
            TRY(decide_on_sale(visit->shared, value_text(*row, "value"), visit->now_ms, &(Listing){NULL}));
    const char *first = value_text(value_at(visit->due, 0), "key");
    tell(visit, "due_ms", v_int(first ? strtoll(first, NULL, 10) : 0));
    return OK;
}

static Status decide_intents(Visit *visit)
{
    Arena *arena = visit->shared->arena;
    Value quotes = V_EMPTY_MAP;
    EACH_ITEM (row, value_get(visit->message, "intents")) {
        Intent intent = intent_read(*row);
        Listing listing;
        if (intent.kind == BUY && !intent.price && !intent.give_up) {
            TRY(decide_on_sale(visit->shared, intent.listing.id, visit->now_ms, &listing));
            value_add(arena, &quotes, intent.token, listing_write(arena, &listing));
        } else {
            TRY(decide_intent(visit->shared, &intent, visit->now_ms));
        }
    }
    tell(visit, "quotes", quotes);
    return OK;
}

static Status hand_out_mail(Visit *visit)
{
    Shared *shared = visit->shared;
    Value head, mail = V_EMPTY_LIST;
    TRY(shared_get(shared, &BOOKS_HEADS, visit->home, &head));
    /* A rebuilt log has the same outcomes in another order, so the home reads it again. */
    bool same_log = text_equal(value_text(visit->last_applied, "chain"), value_text(visit->message, "chain"));
    int64_t after = same_log ? value_int(visit->message, "applied") : 0;
    int64_t last = MIN(value_int(head, "number"), after + SERVICE_MAX_MAIL);
    for (int64_t number = after + 1; number <= last; number++) {
        Value entry, outcome;
        TRY(shared_get(shared, &BOOKS_LOGS, books_number_key(shared->arena, visit->home, number), &entry));
        TRY(shared_get(shared, &BOOKS_OUTCOMES, value_text(entry, "token"), &outcome));
        value_push(shared->arena, &mail, outcome);
    }
    tell(visit, "after", v_int(after));
    tell(visit, "mail", mail);
    tell(visit, "more", v_bool(last < value_int(head, "number")));
    return OK;
}

static Status do_business(Visit *visit, Member *member)
{
    excuse(visit);
    if (value_has(visit->message, "deeds"))
        return take_upload(visit, member);
    if (!value_has(visit->message, "intents") || member->to_upload ||
        directory_awaited(visit->shared->arena, &visit->directory).count)
        return OK;
    TRY(expire_due(visit));
    TRY(decide_intents(visit));
    return hand_out_mail(visit);
}

static Status sign_book(Visit *visit, int64_t epoch)
{
    int64_t before = value_int(visit->row, "heard");
    int64_t heard = MAX(before, MIN(value_int(visit->message, "heard"), value_int(visit->head, "number")));
    tell(visit, "epoch", v_int(epoch));
    tell(visit, "heard", v_int(heard));
    if (heard == before && epoch == value_int(visit->row, "epoch"))
        return OK;
    return shared_put(visit->shared, &SERVICE_EPOCHS, visit->home,
                      V_MAP({"epoch", v_int(epoch)}, {"heard", v_int(heard)}));
}

Status service_answer(Shared *shared, Value message, Value *answer)
{
    Visit visit = {shared, message, answer, value_text(message, "home"), value_int(message, "now_ms")};
    *answer = V_EMPTY_MAP;
    TRY(look_around(&visit));
    int64_t epoch = value_int(message, "epoch"), current = value_int(visit.row, "epoch");
    if (!epoch)
        TRY(greet(&visit));
    Member *member = directory_find(&visit.directory, visit.home);
    if (!member || (epoch && epoch != current))
        return OK;
    notice_restore(&visit);
    TRY(sign_book(&visit, epoch ? epoch : current + 1));
    TRY(do_business(&visit, member));
    member = directory_find(&visit.directory, visit.home);
    tell(&visit, "exchange", v_text(visit.directory.id));
    tell(&visit, "owes", v_int(member->to_upload));
    tell(&visit, "blocking", v_bool(member->blocking));
    tell(&visit, "awaited", directory_awaited(shared->arena, &visit.directory));
    return directory_save(shared, &visit.directory);
}
