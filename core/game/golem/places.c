#include "game/golem/places.h"

#include "game/golem/income.h"
#include "game/golem/views.h"
#include "session/accounts.h"

const char *place_pedestal_key(Tx *tx, const char *player, int64_t pedestal)
{
    return KEY(tx, "%s/%d", player, (int)pedestal);
}

const char *place_carrier(const Golem *golem)
{
    return golem->place.kind == CARRYING ? golem->owner : golem->place.thief;
}

static Status look_up(Call *call, const Table *table, const char *key, Golem *golem)
{
    Value uid;
    TRY(tx_get(call->tx, table, key, &uid));
    *golem = (Golem){NULL};
    return uid.type == VALUE_TEXT ? golem_find(call, uid.text, golem) : OK;
}

Status place_in_hand(Call *call, const char *player, Golem *golem)
{
    return look_up(call, &GOLEM_HANDS, player, golem);
}

Status place_on_pedestal(Call *call, const char *player, int64_t pedestal, Golem *golem)
{
    return look_up(call, &GOLEM_PEDESTALS, place_pedestal_key(call->tx, player, pedestal), golem);
}

static Status vacate(Call *call, const Golem *golem)
{
    if (golem->place.pedestal)
        TRY(tx_delete(call->tx, &GOLEM_PEDESTALS, place_pedestal_key(call->tx, golem->owner, golem->place.pedestal)));
    return place_carrier(golem) ? tx_delete(call->tx, &GOLEM_HANDS, place_carrier(golem)) : OK;
}

static Status occupy(Call *call, const Golem *golem)
{
    Golem other;
    if (golem->place.pedestal) {
        TRY(place_on_pedestal(call, golem->owner, golem->place.pedestal, &other));
        if (other.uid)
            return refuse(call, "pedestal_taken", "That pedestal is taken.");
        TRY(tx_put(call->tx, &GOLEM_PEDESTALS, place_pedestal_key(call->tx, golem->owner, golem->place.pedestal),
                   v_text(golem->uid)));
    }
    if (!place_carrier(golem))
        return OK;
    TRY(place_in_hand(call, place_carrier(golem), &other));
    if (other.uid)
        return refuse(call, "hands_full", "Your hands are full.");
    return tx_put(call->tx, &GOLEM_HANDS, place_carrier(golem), v_text(golem->uid));
}

Status place_move(Call *call, Golem *golem, Place to)
{
    ASSERT(!!to.pedestal == (to.kind == MOUNTED || to.kind == STOLEN_OUT) && to.pedestal <= MAX_PEDESTALS);
    ASSERT(!!to.thief == (to.kind == STOLEN_OUT) && !!to.token == (to.kind == LISTED || to.kind == IN_ESCROW));
    Place from = golem->place;
    TRY(vacate(call, golem));
    golem->place = to;
    TRY(occupy(call, golem));
    TRY(golem_save(call, golem));
    if (from.pedestal || to.pedestal)
        TRY(income_refresh(call, golem->owner));
    return player_emit(call, "golem.moved", golem->owner,
                       V_MAP({"golem", views_golem(call, golem)}, {"from", v_text(PLACE_IDS[from.kind])},
                             {"thief", v_text(to.thief ? to.thief : from.thief)}));
}

Status place_require_at_home(Call *call, const Golem *golem)
{
    PlaceKind kind = golem->place.kind;
    if (kind != IN_WALLET && kind != MOUNTED && kind != CARRYING)
        return refuse(call, "golem_busy", "That golem cannot be used where it is now.");
    return OK;
}

Status place_put_back(Call *call, Golem *golem)
{
    return place_move(call, golem, (Place){golem->place.pedestal ? MOUNTED : IN_WALLET, golem->place.pedestal});
}

Status places_recover(Call *call)
{
    Scan scan = {&GOLEM_HANDS};
    while (scan_next(call->tx, &scan)) {
        Golem golem;
        TRY(place_in_hand(call, scan.key, &golem));
        TRY(place_put_back(call, &golem));
    }
    return scan.status;
}
