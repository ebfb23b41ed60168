/* The roll call.
 *
 * An exchange cannot tell from its own rows that it has been restored, and one that has would sell a listing again. So
 * whenever its incarnation changes, it decides nothing until every home has answered. Each home keeps every outcome
 * that it has heard, so together they have all that anyone has acted on. A home whose place in its log is still there,
 * under the same hash, has nothing to add and answers in one message: that is all that a mere restart costs. Any other
 * uploads its journal. Homes that joined after the backup are learnt of from the others' rosters and outcomes.
 *
 * If homes were restored too, a sale may be lost everywhere while later moves of its golem are not. The seller's home
 * would then keep a copy. Nobody knows any more which home that is, so the listing that follows such a gap is sent to
 * all of them before anything else, and its higher hop takes the copy away. */
#include "game/market/protocol/service.h"

#include "base/rng.h"
#include "game/market/protocol/conflicts.h"
#include "game/market/protocol/decide.h"
#include "game/market/protocol/directory.h"

enum { MAX_EXPIRIES = 8, MAX_GAPS = 8 };

const Table SERVICE_EPOCHS = {"exchange_visit", 1};

/* One message being answered, with all that is read before anything is decided. */
typedef struct Service {
    Shared *shared;
    Value message, *answer;
    const char *home;
    Directory directory;
    Value epoch_row, head, due, conflicts, inbox;
    Intent *intents;
    size_t intent_count;
    bool same_log; /* as far as the home has read it */
    Outcome newest;
    Value homes;
} Service;

static void answer_with(Service *service, const char *name, Value value)
{
    value_add(service->shared->arena, service->answer, name, value);
}

static Status read_sync_ahead(Service *service)
{
    Shared *shared = service->shared;
    Value intents = value_get(service->message, "intents"), ignored;
    service->intents = ARENA_ARRAY(shared->arena, Intent, intents.count);
    EACH_ITEM (row, intents) {
        Intent *intent = &service->intents[service->intent_count++];
        *intent = intent_read(*row);
        TRY(decide_read_ahead(shared, intent));
    }
    Range inbox = {.table = &BOOKS_INBOX,
                   .prefix = arena_format(shared->arena, "%s/", service->home),
                   .limit = SERVICE_MAX_COLLECTED,
                   .is_hint = true};
    TRY(shared_scan(shared, inbox, &service->inbox));
    EACH_ITEM (row, service->inbox) {
        TRY(shared_get(shared, &BOOKS_INBOX, value_text(*row, "key"), &ignored));
        TRY(shared_get(shared, &BOOKS_OUTCOMES, value_text(*row, "value"), &ignored));
    }
    return shared_scan(shared, (Range){.table = &BOOKS_DUE, .limit = MAX_EXPIRIES, .is_hint = true}, &service->due);
}

static Status read_ahead(Service *service)
{
    Shared *shared = service->shared;
    Value last_applied;
    const char *applied = books_number_key(shared->arena, service->home, value_int(service->message, "applied"));
    TRY(directory_load(shared, &service->directory));
    TRY(shared_get(shared, &SERVICE_EPOCHS, service->home, &service->epoch_row));
    TRY(shared_get(shared, &BOOKS_HEADS, service->home, &service->head));
    TRY(shared_get(shared, &BOOKS_LOGS, applied, &last_applied));
    service->same_log = text_equal(value_text(last_applied, "chain"), value_text(service->message, "chain"));
    TRY(books_outcome(shared, value_text(service->message, "newest"), &service->newest));
    TRY(shared_scan(shared, (Range){.table = &CONFLICTS, .limit = 1}, &service->conflicts));
    return value_has(service->message, "intents") ? read_sync_ahead(service) : OK;
}

static Status greet(Service *service)
{
    Arena *arena = service->shared->arena;
    Directory *directory = &service->directory;
    const char *remembered = value_text(service->message, "exchange"), *name = value_text(service->message, "name");
    if (!directory->id) {
        directory->id = remembered ? remembered : id_of(arena, service->home, strlen(service->home));
        directory->incarnation = service->shared->incarnation;
        directory->knows_conflicts = true;
    }
    if (remembered && !text_equal(remembered, directory->id))
        return refusal(arena, "other_exchange", "exchange.url is not the exchange that this server has traded on");
    if (value_bool(service->message, "shared"))
        TRY(directory_check_name(arena, directory, service->home, name));
    bool forgotten = remembered && !directory_find(directory, service->home);
    TRY(directory_enrol(arena, directory, service->home, name, &(Member *){NULL}));
    if (forgotten)
        directory_call_roll(directory);
    return OK;
}

/* A home that has heard of an outcome which is not here proves a restore, even one that left the incarnation alone. */
static void notice_restore(Service *service)
{
    Directory *directory = &service->directory;
    const Member *member = directory_find(directory, service->home);
    bool ahead = value_text(service->message, "newest") && !service->newest.token && member->to_upload != UPLOAD_ALL;
    if (ahead || !text_equal(directory->incarnation, service->shared->incarnation))
        directory_call_roll(directory);
    directory->incarnation = service->shared->incarnation;
}

static Status take_attendance(Service *service)
{
    Directory *directory = &service->directory;
    Value message = service->message;
    TRY(directory_merge_roster(service->shared->arena, directory, value_get(message, "roster")));
    for (Member *member = directory->members; member < directory->members + directory->count; member++)
        if (value_lists(value_get(message, "without"), member->name))
            directory_set_gone(directory, member, true);
    Member *self = directory_find(directory, service->home);
    directory_set_gone(directory, self, false);
    bool has_nothing_new = service->same_log && value_int(message, "applied") == value_int(message, "heard");
    if (value_bool(message, "resend")) {
        self->to_upload = UPLOAD_ALL;
        directory->changed = true;
    } else if (self->to_upload && has_nothing_new && directory->knows_conflicts && !value_has(message, "outcomes")) {
        self->to_upload = 0;
        self->blocking = false;
        directory->changed = true;
    }
    return OK;
}

static Status take_upload(Service *service)
{
    Arena *arena = service->shared->arena;
    Directory *directory = &service->directory;
    Member *member = directory_find(directory, service->home);
    Value conflicts = V_EMPTY_LIST;
    int64_t added = 0;
    if (!member->to_upload || member->to_upload != value_int(service->message, "to_upload"))
        return OK;
    member->to_upload = value_int(service->message, "rest");
    member->blocking &= member->to_upload > 0;
    directory->changed = true;
    EACH_ITEM (row, value_get(service->message, "outcomes")) {
        Outcome outcome = outcome_read(*row);
        Recorded recorded = {0};
        TRY(books_record(service->shared, &outcome, &recorded));
        TRY(directory_await(arena, directory, outcome.by.home, outcome.by.server));
        TRY(directory_await(arena, directory, outcome.listing.seller.home, outcome.listing.seller.server));
        added += recorded.added;
        if (recorded.conflict && !value_lists(conflicts, recorded.conflict))
            value_push(arena, &conflicts, v_text(recorded.conflict));
    }
    answer_with(service, "added", v_int(added));
    answer_with(service, "conflicts", conflicts);
    return OK;
}

static Status finish_recovering(Service *service)
{
    Directory *directory = &service->directory;
    bool any;
    TRY(books_publish_gaps(service->shared, service->homes, MAX_GAPS, &any));
    directory->recovering = any;
    directory->knows_conflicts = directory->changed = true;
    if (any)
        answer_with(service, "again", v_bool(true));
    return OK;
}

static Status expire_due(Service *service, const Decider *decider)
{
    EACH_ITEM (row, service->due)
        if (strtoll(value_text(*row, "key"), NULL, 10) <= decider->expire_until_ms)
            TRY(decide_on_sale(decider, value_text(*row, "value"), &(Listing){NULL}));
    const char *first = value_text(value_at(service->due, 0), "key");
    int64_t due_ms = first ? strtoll(first, NULL, 10) : 0;
    answer_with(service, "due_ms", v_int(due_ms));
    answer_with(service, "again", v_bool(first && due_ms <= decider->expire_until_ms));
    return OK;
}

static Status decide_intents(Service *service, const Decider *decider)
{
    Arena *arena = service->shared->arena;
    Value quotes = V_EMPTY_MAP;
    for (const Intent *intent = service->intents; intent < service->intents + service->intent_count; intent++) {
        Listing listing;
        if (intent_asks_price(intent)) {
            TRY(decide_on_sale(decider, intent->listing.id, &listing));
            value_add(arena, &quotes, intent->token, listing_write(arena, &listing));
        } else {
            TRY(decide_intent(decider, intent));
        }
    }
    answer_with(service, "quotes", quotes);
    return OK;
}

static Status hand_out_mail(Service *service)
{
    Shared *shared = service->shared;
    Value head, mail = V_EMPTY_LIST;
    TRY(shared_get(shared, &BOOKS_HEADS, service->home, &head));
    /* A rebuilt log has the same outcomes in another order, so the home reads it again. */
    int64_t after = service->same_log ? value_int(service->message, "applied") : 0;
    int64_t last = MIN(value_int(head, "number"), after + value_int(service->message, "most_mail"));
    for (int64_t number = after + 1; number <= last; number++) {
        Value entry, outcome;
        TRY(shared_get(shared, &BOOKS_LOGS, books_number_key(shared->arena, service->home, number), &entry));
        TRY(shared_get(shared, &BOOKS_OUTCOMES, value_text(entry, "token"), &outcome));
        value_push(shared->arena, &mail, outcome);
    }
    answer_with(service, "after", v_int(after));
    answer_with(service, "mail", mail);
    answer_with(service, "more",
                v_bool(last < value_int(head, "number") || service->inbox.count == SERVICE_MAX_COLLECTED));
    return OK;
}

static Status take_sync(Service *service)
{
    Shared *shared = service->shared;
    const Directory *directory = &service->directory;
    if (directory_find(directory, service->home)->to_upload || directory_awaited(shared->arena, directory).count)
        return OK;
    service->homes = V_EMPTY_LIST;
    for (size_t i = 0; i < directory->count; i++)
        value_push(shared->arena, &service->homes, v_text(directory->members[i].home));
    if (directory->recovering)
        TRY(finish_recovering(service));
    if (directory->recovering)
        return OK;
    /* A server's clock can never bring an expiry forward. It can hold one back, in its own messages, so that a wrong
     * clock on the database's machine does not empty the market either. */
    Decider decider = {.shared = shared,
                       .expire_until_ms = MIN(shared->now_ms, value_int(service->message, "now_ms")),
                       .homes = service->homes};
    EACH_ITEM (row, service->inbox)
        TRY(books_collect(shared, service->home, value_text(*row, "key")));
    TRY(expire_due(service, &decider));
    TRY(decide_intents(service, &decider));
    return hand_out_mail(service);
}

/* Also keeps the most that the home has ever said it had heard. A home that later says less has been restored. */
static Status save_epoch(Service *service, int64_t epoch)
{
    int64_t before = value_int(service->epoch_row, "heard");
    int64_t heard = MAX(before, MIN(value_int(service->message, "heard"), value_int(service->head, "number")));
    answer_with(service, "epoch", v_int(epoch));
    answer_with(service, "heard", v_int(heard));
    if (heard == before && epoch == value_int(service->epoch_row, "epoch"))
        return OK;
    return shared_put(service->shared, &SERVICE_EPOCHS, service->home,
                      V_MAP({"epoch", v_int(epoch)}, {"heard", v_int(heard)}));
}

Status service_answer(Shared *shared, Value message, Value *answer)
{
    Service service = {.shared = shared, .message = message, .answer = answer, .home = value_text(message, "home")};
    const Directory *directory = &service.directory;
    *answer = V_EMPTY_MAP;
    TRY(read_ahead(&service));
    if (shared->is_rehearsal)
        return OK;
    int64_t epoch = value_int(message, "epoch"), current = value_int(service.epoch_row, "epoch");
    if (!epoch)
        TRY(greet(&service));
    if (!directory_find(directory, service.home) || (epoch && epoch != current))
        return OK;
    notice_restore(&service);
    TRY(take_attendance(&service));
    /* A new epoch is named by the time, since a count would come round again after a restore. */
    TRY(save_epoch(&service, epoch ? epoch : MAX(current + 1, shared->now_ms)));
    if (value_has(message, "outcomes"))
        TRY(take_upload(&service));
    else if (value_has(message, "intents"))
        TRY(take_sync(&service));
    answer_with(&service, "exchange", v_text(directory->id));
    answer_with(&service, "roster", directory_roster(shared->arena, directory));
    answer_with(&service, "to_upload", v_int(directory_find(directory, service.home)->to_upload));
    answer_with(&service, "awaited", directory_awaited(shared->arena, directory));
    answer_with(&service, "has_conflicts", v_bool(service.conflicts.count));
    return directory_save(shared, directory);
}
