#include "fuzz.h"
#include "imports.h"
#include "maps.h"
#include "segments.h"

#include "base/json.h"
#include "game/ai/dialects.h"
#include "game/colony/sim/codec.h"
#include "game/colony/sim/parts.h"
#include "game/colony/sim/ticks.h"
#include "game/colony/view_changes.h"
#include "game/enchant/rules/advice.h"
#include "game/enchant/xml/splice.h"
#include "game/enchant/xml/tables.h"
#include "game/golem/holdings.h"
#include "game/golem/views.h"
#include "game/shop/orders.h"
#include "game/shop/products.h"
#include "game/shop/stripe.h"
#include "game/shop/webhook.h"
#include "game/visitor/author.h"
#include "game/visitor/draft.h"
#include "session/commands.h"
#include "session/request.h"

#define WORLD call_data(call, World)
#define TEXT(name, text)                                                                                               \
    {                                                                                                                  \
        name, v_text(text)                                                                                             \
    }

static const Table ANY_TABLE = {"fuzz", 1};

static Status sow_json(Call *call, Value seeds)
{
    call->result = V_EMPTY_LIST;
    EACH_ITEM (seed, seeds)
        value_push(call->arena, &call->result, json_encode(call->arena, *seed));
    return OK;
}

static Value likely(Call *call, const Schema *field)
{
    Value known = V_MAP(TEXT("player", "Ada"), TEXT("colony", WORLD->colony), TEXT("golem", WORLD->golem),
                        TEXT("item", WORLD->gear), TEXT("kind", "house"), TEXT("scroll", "955"), TEXT("name", "golems"),
                        TEXT("text", "/grant Ada wood 5"));
    Value value = V_EMPTY_MAP;
    if (field->name && value_has(known, field->name))
        return value_get(known, field->name);
    if (field->type == SCHEMA_LIST)
        return value_copy(call->arena, V_LIST(likely(call, field->of)));
    if (field->type == SCHEMA_INT || field->type == SCHEMA_NUMBER || field->type == SCHEMA_DURATION)
        return v_number(MAX(field->min, 1));
    if (field->type == SCHEMA_BOOL)
        return v_bool(true);
    if (field->type != SCHEMA_RECORD && field->type != SCHEMA_MAP)
        return v_text(field->choices ? field->choices[0] : "1");
    EACH_NAMED (Schema, inner, field->fields)
        value_add(call->arena, &value, inner->name, likely(call, inner));
    return value;
}

static Status sow_commands(Call *call)
{
    Value seeds = V_EMPTY_LIST;
    EACH_DEFINITION (command, call->version, "command")
        value_push(call->arena, &seeds,
                   value_copy(call->arena, V_MAP(TEXT("op", command->name),
                                                 {"args", likely(call, OF(SCHEMA_RECORD, .fields = command->args))})));
    return sow_json(call, seeds);
}

static Status run_command(Call *call)
{
    Request *request = call->turn->request;
    TRY(request_decode(call->arena, call->args.text, call->args.count, request));
    /* The one change that is not undone with its transaction. */
    if (text_equal(request->op, "clock.advance") || strstr(call->args.text, "/advance"))
        return OK;
    TRY(command_run(call, request->op, request->args));
    json_encode(call->arena, call->result);
    return OK;
}

/* Moves and verbs get no further than their first check unless the player is in a place. */
static Status run_command_in_place(Call *call)
{
    TRY(command_run(call, "quarry.enter", V_EMPTY_MAP));
    return run_command(call);
}

static Status sow_records(Call *call)
{
    Room *room;
    Golem golem;
    TRY(room_open(call, NULL, WORLD->colony, &room));
    TRY(golem_find(call, WORLD->golem, &golem));
    return call_return(call, V_LIST(record_encode(call->arena, &ANY_TABLE, colony_encode(call->arena, colony_of(room))),
                                    record_encode(call->arena, &ANY_TABLE, record_pack(call->arena, &golem))));
}

/* Whatever is accepted must be safe to use. */
static Status run_record(Call *call)
{
    Value record;
    Golem golem;
    Colony *colony = colony_new(call->arena);
    if (record_decode(call->arena, &ANY_TABLE, call->args.text, call->args.count, &record).error)
        return OK;
    if (!record_unpack(call->arena, record, &golem).error)
        views_golem(call, &golem);
    if (colony_decode(call->arena, record, colony).error)
        return OK;
    colony_skip(colony, colony->tick + 300, 300);
    view_changes(call->arena, colony, NULL, true);
    return OK;
}

static Status sow_scrolls(Call *call)
{
    call->result = V_EMPTY_LIST;
    EACH_ENTRY (file, call->version->sources.config)
        if (text_ends(file->key, ".xml"))
            value_push(call->arena, &call->result, file->value);
    return OK;
}

static Status run_scrolls(Call *call)
{
    Value files = V_MAP({"enchant/scrolls.xml", call->args});
    XmlReader reader = {call->arena, .problems = V_EMPTY_LIST, .warnings = V_EMPTY_LIST}, tiers = reader;
    OddsTable table = {0};
    tables_read_tiers(&tiers, files, &table);
    tables_read_scrolls(&reader, files, 100, &table);
    if (reader.problems.count || !table.scroll_count)
        return OK;
    EACH_SCROLL (scroll, &table)
        advice_for(call->arena, &table, scroll, &reader.warnings);
    Value row = V_MAP(TEXT("level", "5"), {"attributes", V_MAP(TEXT("weaponChance", "30"))});
    return splice_scroll(call->arena, table.scrolls, V_MAP(TEXT("onFail", "KEEP")), V_LIST(row), &(Spliced){0});
}

static Status sow_saves(Call *call)
{
    return sow_json(
        call, V_LIST(V_MAP({"saveVersion", v_int(1)}, {"cash", v_int(500)}, {"monsters", V_LIST(v_int(1), v_int(5))})));
}

static Status run_save(Call *call)
{
    Value save = v_text(text_repair(arena_text(call->arena, call->args.text)));
    return command_run(call, "golem.import", V_MAP(TEXT("player", "Ada"), {"save", save}));
}

static Status sow_replies(Call *call)
{
    Value draft;
    TRY(author_invent(call, WORLD->brief, &draft));
    Value text = json_encode(call->arena, draft),
          usage = V_MAP({"input_tokens", v_int(9)}, {"prompt_tokens", v_int(9)});
    return sow_json(
        call,
        V_LIST(draft,
               V_MAP({"content", V_LIST(V_MAP(TEXT("type", "text"), {"text", text}))}, TEXT("stop_reason", "end_turn"),
                     {"usage", usage}),
               V_MAP({"choices", V_LIST(V_MAP({"message", V_MAP({"content", text})}, TEXT("finish_reason", "stop")))},
                     {"usage", usage}),
               V_MAP({"error",
                      V_MAP(TEXT("message", "No"), {"details", V_MAP(TEXT("error_code", "spend_limit_reached"))})})));
}

static void weigh_draft(Call *call, Value draft)
{
    Value palette = author_palette(call->version);
    if (!draft_check(call, palette, WORLD->brief, &draft).error)
        draft_person(call->arena, palette, draft, "model");
}

static Status run_reply(Call *call)
{
    Value draft;
    for (int i = 0; i < 4; i++) {
        Value settings =
            V_MAP(TEXT("provider", i % 2 ? "openai" : "anthropic"), TEXT("url", "fuzz"), TEXT("model", "fuzz"));
        Reading reading = dialect_read(call->arena, settings, "key",
                                       &(FetchResponse){.status = i < 2 ? 200 : 429, .body = call->args});
        if (reading.verdict == VERDICT_ANSWER)
            weigh_draft(call, reading.answer);
    }
    TRY(json_decode(call->arena, call->args.text, call->args.count, VALUE_MAX_DEPTH, &draft));
    weigh_draft(call, draft);
    return OK;
}

/* It has the same id each time. */
static Status open_order(Call *call, Order *order)
{
    *call->tx->ids = (IdSeries){2};
    Value product = value_at(value_get(version_config(call->version, "shop"), "products"), 0);
    TRY(orders_create(call, call->player, product, BY_STRIPE, order));
    return orders_bind_receipt(call, order, "cs_1");
}

static Status sow_events(Call *call)
{
    Order order;
    TRY(open_order(call, &order));
    Value data =
        V_MAP({"object",
               V_MAP(TEXT("id", "cs_1"), TEXT("client_reference_id", order.id), {"amount_total", v_int(order.price)},
                     {"amount_subtotal", v_int(order.price)}, TEXT("currency", order.currency),
                     TEXT("payment_status", "paid"), TEXT("payment_intent", "pi_1"), {"amount", v_int(5)},
                     {"amount_refunded", v_int(5)}, TEXT("status", "complete"),
                     {"metadata", V_MAP(TEXT("player", call->player), TEXT("sku", order.product))})});
    TRY(sow_json(call, V_LIST(V_MAP(TEXT("type", "checkout.session.completed"), {"data", data}),
                              V_MAP(TEXT("type", "v1.refund.failed"), {"related_object", V_MAP(TEXT("id", "re_1"))}),
                              V_MAP(TEXT("type", "charge.refunded"), {"data", data}),
                              V_MAP(TEXT("type", "refund.updated"), {"data", data}),
                              V_MAP(TEXT("type", "charge.dispute.closed"), {"data", data}))));
    value_push(call->arena, &call->result, v_text("t=1000,v1=00ff"));
    return OK;
}

static Status run_event(Call *call)
{
    Value input = call->args;
    ASSERT(stripe_verify(call->arena, "whsec_fuzz", input.text, input, 1000).error);
    stripe_read_session(call->arena, &(FetchResponse){.status = 200, .body = input});
    stripe_failure(call->arena, &(FetchResponse){.status = 400, .body = input});
    TRY(open_order(call, &(Order){NULL}));
    Call hearing = *call;
    hearing.data = CALL_DATA(StripeKeys, &(StripeKeys){NULL});
    TRY(json_decode(call->arena, input.text, input.count, VALUE_MAX_DEPTH, &hearing.args));
    return webhook_hear(&hearing);
}

const FuzzTarget FUZZ_TARGETS[] = {
    {"command", sow_commands, run_command},
    {"place", sow_commands, run_command_in_place},
    {"record", sow_records, run_record},
    {"enchant", sow_scrolls, run_scrolls},
    {"import", sow_imports, run_import},
    {"map", sow_maps, run_map},
    {"save", sow_saves, run_save},
    {"model", sow_replies, run_reply},
    {"segment", sow_segments, run_segment},
    {"webhook", sow_events, run_event},
    {NULL},
};
