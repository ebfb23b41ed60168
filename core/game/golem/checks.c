#include "game/golem/checks.h"

#include "game/golem/eggs.h"
#include "game/golem/places.h"

static Status broken(Tx *tx, const char *what)
{
    return fail(tx->arena, "corrupt", "%s", what);
}

static Status require_index(Tx *tx, const Table *table, const char *key, const Golem *golem)
{
    Value uid;
    TRY(tx_get(tx, table, key, &uid));
    return text_equal(value_as_text(uid), golem->uid) ? OK : broken(tx, "is a golem that is not where its record says");
}

static Status check_golem(Audit *audit, const char *uid, Value row, void *data)
{
    Tx *tx = audit->tx;
    Unique unique;
    if (!text_equal(value_text(row, "item"), GOLEM_ITEM))
        return OK;
    TRY(ledger_find_unique(tx, uid, &unique));
    TRY(record_check(tx->arena, unique.data));
    Golem golem = record_load(&unique);
    Place place = golem.place;
    if (!text_equal(golem.uid, uid))
        return broken(tx, "holds the record of another golem");
    if (!!place.pedestal != (place.kind == MOUNTED || place.kind == STOLEN_OUT) ||
        !!place.thief != (place.kind == STOLEN_OUT) ||
        !!place.token != (place.kind == LISTED || place.kind == IN_ESCROW))
        return broken(tx, "is a golem in two places at once");
    if (place.pedestal)
        TRY(require_index(tx, &GOLEM_PEDESTALS, place_pedestal_key(tx, golem.owner, place.pedestal), &golem));
    return place_carrier(&golem) ? require_index(tx, &GOLEM_HANDS, place_carrier(&golem), &golem) : OK;
}

static Status check_index(Audit *audit, const char *key, Value uid, void *table)
{
    Tx *tx = audit->tx;
    Unique unique;
    TRY(ledger_find_unique(tx, uid.type == VALUE_TEXT ? uid.text : "", &unique));
    if (!text_equal(unique.item, GOLEM_ITEM) || !unique.owner)
        return broken(tx, "holds a golem that is gone");
    Golem golem = record_load(&unique);
    const char *expected =
        table == &GOLEM_HANDS ? place_carrier(&golem) : place_pedestal_key(tx, golem.owner, golem.place.pedestal);
    return text_equal(expected, key) ? OK : broken(tx, "holds a golem that is elsewhere");
}

static Status check_egg(Audit *audit, const char *key, Value egg, void *data)
{
    Golem child;
    Unique hatched;
    TRY(record_unpack(audit->tx->arena, value_get(egg, "child"), &child));
    TRY(ledger_find_unique(audit->tx, child.uid, &hatched));
    return hatched.owner ? broken(audit->tx, "holds a golem that has hatched") : OK;
}

void golem_audit(Audit *audit)
{
    audit_table(audit, &LEDGER_UNIQUES, check_golem, NULL);
    audit_table(audit, &GOLEM_PEDESTALS, check_index, (void *)&GOLEM_PEDESTALS);
    audit_table(audit, &GOLEM_HANDS, check_index, (void *)&GOLEM_HANDS);
    audit_table(audit, &GOLEM_EGGS, check_egg, NULL);
}
