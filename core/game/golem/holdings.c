#include "game/golem/holdings.h"

#include "features/items/mailbox.h"
#include "features/looks/looks.h"
#include "game/golem/content.h"
#include "game/golem/dex.h"
#include "game/golem/income.h"
#include "game/golem/places.h"
#include "game/golem/state.h"
#include "game/golem/views.h"
#include "session/accounts.h"

#include <inttypes.h>

const Table GOLEM_RESERVATIONS = {"golem_reservation", 1};
const Table GOLEM_CENSUS = {"golem_census", 1};

static const char *const ARRIVALS[] = {"mining",   "breeding", "theft",   "grant",  "import",
                                       "exchange", "mail",     "restore", "passing"};

Status golem_require_species(Call *call, const Golem *golem)
{
    if (!species_find(golem_rules(call->version), golem->genes.species))
        return refuse(call, "golem_inert", "This server does not have that golem's species at the moment.");
    return OK;
}

Status golem_reservations(Call *call, const char *player, int64_t *count)
{
    return tx_count(call->tx, &GOLEM_RESERVATIONS, KEY(call->tx, "%s/", player), count);
}

Status golem_room(Call *call, const char *player, int64_t *room)
{
    int64_t held, eggs, reserved;
    Golem in_hand;
    TRY(ledger_count_uniques(call->tx, player, GOLEM_ITEM, &held));
    TRY(tx_count(call->tx, &GOLEM_EGGS, KEY(call->tx, "%s/", player), &eggs));
    TRY(golem_reservations(call, player, &reserved));
    TRY(place_in_hand(call, player, &in_hand));
    *room = MAX(golem_rules(call->version)->cap - held - eggs - reserved - (in_hand.place.kind == STOLEN_OUT), 0);
    return OK;
}

Status golem_require_room(Call *call, const char *player)
{
    int64_t room;
    TRY(golem_room(call, player, &room));
    if (!room)
        return refuse_with(call, "golem_cap", "You can hold at most {most} golems. Dissolve some first.",
                           {"most", v_int(golem_rules(call->version)->cap)});
    return OK;
}

Status golem_release(Call *call, const char *player, const char *token)
{
    return tx_delete(call->tx, &GOLEM_RESERVATIONS, KEY(call->tx, "%s/%s", player, token));
}

Status golem_reserve(Call *call, const char *player, const char *token)
{
    return tx_put(call->tx, &GOLEM_RESERVATIONS, KEY(call->tx, "%s/%s", player, token), v_bool(true));
}

static Status count_species(Call *call, const char *species, int64_t change)
{
    Value count;
    TRY(tx_get(call->tx, &GOLEM_CENSUS, species, &count));
    return tx_put(call->tx, &GOLEM_CENSUS, species, v_int(value_as_int(count) + change));
}

static Status note_arrival(Call *call, const Golem *golem, Arrival arrival)
{
    bool produced = arrival == BY_MINING || arrival == BY_BREEDING, first;
    TRY(dex_note(call, golem->owner, &golem->genes, produced, &first));
    if (produced && first)
        TRY(income_refresh(call, golem->owner));
    Value shown = views_golem(call, golem);
    looks_reveal(call, golem->owner, shown);
    return player_emit(call, "golem.gained", golem->owner,
                       V_MAP({"golem", shown}, {"by", v_text(ARRIVALS[arrival])}, {"produced", v_bool(produced)},
                             {"first", v_bool(first)}));
}

Status golem_give(Call *call, const char *player, Golem *golem, Arrival arrival, const char *faucet)
{
    int64_t room;
    TRY(golem_room(call, player, &room));
    if (!golem->uid) {
        golem->uid = call_new_id(call);
        golem->created_ms = call->now_ms;
    }
    golem->owner = player;
    golem->place = (Place){IN_WALLET};
    golem->favourite = false;
    /* These two have had their slot all along, even if the cap has been lowered since. */
    bool fits = room || arrival == BY_BREEDING || arrival == BY_RESTORE;
    if (!fits)
        TRY(mailbox_overflow(call, player, &golem->owner));
    TRY(ledger_mint_unique(call->tx, &(Unique){golem->uid, GOLEM_ITEM, golem->owner, record_store(call->arena, golem)},
                           faucet));
    TRY(count_species(call, golem->genes.species, 1));
    return fits ? note_arrival(call, golem, arrival) : OK;
}

Status golem_hand_over(Call *call, Golem *golem, const char *player, Arrival arrival)
{
    golem->favourite = false;
    TRY(place_move(call, golem, (Place){IN_WALLET}));
    TRY(ledger_move_unique(call->tx, golem->owner, golem->uid, player));
    golem->owner = player;
    return note_arrival(call, golem, arrival);
}

Status golem_pass(Call *call, Golem *golem, Holder from, Holder to)
{
    TRY(place_require_at_home(call, golem));
    if (text_equal(from.owner, to.owner))
        return OK;
    golem->favourite = false;
    TRY(golem->place.kind == IN_WALLET ? golem_save(call, golem) : place_move(call, golem, (Place){IN_WALLET}));
    TRY(holder_pass(call, from, to, golem->uid, &golem->owner));
    return !to.vault && text_equal(golem->owner, to.owner) ? note_arrival(call, golem, BY_PASSING) : OK;
}

Status golem_remove(Call *call, Golem *golem, const char *sink)
{
    if (golem->place.kind != IN_WALLET)
        TRY(place_move(call, golem, (Place){IN_WALLET}));
    TRY(count_species(call, golem->genes.species, -1));
    return ledger_burn_unique(call->tx, golem->owner, golem->uid, sink);
}

void golem_suspend_dissolving(Host *host, int64_t born_by_ms)
{
    golem_state(host)->undissolvable_by_ms = born_by_ms;
}

Status golem_require_dissolvable(Call *call, const Golem *golem)
{
    int64_t born_by_ms = golem_state(call->host)->undissolvable_by_ms;
    if (born_by_ms && (golem->created_ms <= born_by_ms || text_equal(golem->origin, "breed")))
        return refuse(call, "dissolving_suspended",
                      "Older golems cannot be dissolved until this server has reached the market again.");
    return OK;
}

static Status claimed(Call *call, const Unique *unique)
{
    Golem golem = record_load(unique);
    return note_arrival(call, &golem, BY_MAIL);
}

static Status define_item(Call *call, const char *id, const char *name, const char *icon, const char *color,
                          int64_t limit)
{
    static const UniqueKind GOLEM_KIND = {.room = golem_room, .claimed = claimed};
    Value fields =
        V_MAP({"name", v_text(name)}, {"icon", v_text(icon)}, {"color", v_text(color)}, {"limit", v_int(limit)});
    return item_define_unique(call, id, fields, "the golem system", text_equal(id, GOLEM_ITEM) ? &GOLEM_KIND : NULL);
}

Status holdings_define_items(Call *call)
{
    TRY(define_item(call, GOLEM_ITEM, "Golem", "gem", "#9aa0a6", LEDGER_MAX));
    TRY(define_item(call, DUST, "Dust", "sparkles", "#b48ce8", LEDGER_MAX));
    TRY(define_item(call, HUNTERS_LUCK, "Hunter's Luck", "dice", "#4caf50", 1));
    TRY(define_item(call, BREEDERS_CREST, "Breeder's Crest", "shield", "#f2b233", 1));
    return define_item(call, INSTANT_HATCH, "Instant Hatch", "egg", "#62e8ff", LEDGER_MAX);
}

Status holdings_warn(Call *call)
{
    Scan scan = {&GOLEM_CENSUS};
    while (scan_next(call->tx, &scan))
        if (value_as_int(scan.value) && !species_find(golem_rules(call->version), scan.key))
            version_warn(call->version,
                         "nothing defines the species \"%s\", so the %" PRId64
                         " that players own will be inert until something does",
                         scan.key, scan.value.integer);
    return scan.status;
}
