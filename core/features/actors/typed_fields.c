#include "features/actors/typed_fields.h"

#include "features/world/undo.h"
#include "session/mentions.h"

static Status find_field(Call *call, const Schema *record, const char *name, const Schema **field)
{
    *field = schema_field(record->fields, name);
    if (*field)
        return OK;
    Guess guess = {name};
    EACH_NAMED (Schema, other, record->fields)
        guess_offer(&guess, other->name);
    return mistake(call, "there is no field \"%s\"; declare it under fields%s", name, guess_hint(call->arena, &guess));
}

static Status check_size(Call *call, Value fields)
{
    if (value_weight(fields) > FIELDS_MAX_BYTES)
        return mistake(call, "fields may hold at most %d KiB together; keep more in a store", FIELDS_MAX_BYTES >> 10);
    /* They are kept as records are, inside a few maps of the server's own. */
    if (!value_nests_within(fields, TX_MAX_RECORD_DEPTH - 4))
        return mistake(call, "fields may nest at most %d deep", TX_MAX_RECORD_DEPTH - 4);
    return OK;
}

Status typed_fields_get(Call *call, const Schema *record, Value fields, const char *name, Value *value)
{
    const Schema *field;
    TRY(find_field(call, record, name, &field));
    *value = value_get(fields, name);
    if (value->type == VALUE_NULL && field->fallback.type != VALUE_NULL)
        MUST(schema_check(call->arena, field, name, value));
    return mentions_to_players(call, value);
}

Status typed_fields_set(Call *call, const Schema *record, Value *fields, const char *name, Value value)
{
    const Schema *field;
    TRY(find_field(call, record, name, &field));
    Status fits = schema_check(call->arena, field, name, &value);
    if (fits.error)
        return mistake(call, "%s", fits.error->message);
    *fields = value_merge(call->arena, *fields, V_NULL, V_LIST(v_text(name)));
    if (value.type != VALUE_NULL)
        value_add(call->arena, fields, name, value);
    return check_size(call, *fields);
}

Status typed_fields_check(Call *call, const Schema *record, Value *fields)
{
    Status fits = schema_check_fields(call->arena, record->fields, "fields", fields);
    return fits.error ? mistake(call, "%s", fits.error->message) : check_size(call, *fields);
}
