#include "game/ai/examine.h"

#include "game/ai/ai.h"
#include "game/ai/dialects.h"
#include "game/ai/meter.h"
#include "game/ai/settings.h"
#include "kernel/subcommand/doctor.h"

#define SUBJECT "model"

static void report_failure(Doctor *doctor, const Reading *reading)
{
    const char *advice = reading->verdict == VERDICT_RETRY ? "Check ai.url, and that the service is running." : NULL;
    doctor_report(doctor, FINDING_PROBLEM, SUBJECT, reading->reason, reading->advice ? reading->advice : advice);
}

/* Gemini lists "models/NAME", Ollama "NAME:latest", and Anthropic "NAME-DATE". */
static bool lists(Value models, const char *model)
{
    EACH_ITEM (listed, models) {
        const char *id = value_text(*listed, "id");
        if (id && (text_starts(id, model) || text_ends(id, model)))
            return true;
    }
    return false;
}

/* Listing models is free, and takes the same key and headers as a question. Returns false if it shows a problem. */
static bool examine_listing(Doctor *doctor, Value settings, const char *key)
{
    Arena *arena = doctor->arena;
    const char *url = value_text(settings, "url"), *model = value_text(settings, "model");
    FetchResponse response = doctor_fetch(doctor, dialect_list_request(arena, settings, key));
    Value models = value_get(fetch_json(arena, &response), "data");
    if (response.status == 404 || response.status == 405 || (response.status == 200 && models.type != VALUE_LIST)) {
        doctor_report(doctor, FINDING_WARNING, SUBJECT, arena_format(arena, "%s has no list of models", url),
                      "Check ai.url. If it is right, --pay tries a question.");
    } else if (response.status != 200) {
        Reading reading = dialect_read(arena, settings, key, &response);
        report_failure(doctor, &reading);
        return false;
    } else if (!lists(models, model)) {
        const char *example = value_text(value_at(models, 0), "id");
        doctor_report(doctor, FINDING_WARNING, SUBJECT, arena_format(arena, "%s does not list \"%s\"", url, model),
                      example ? arena_format(arena, "Set ai.model to one that it has, such as %s.",
                                             fetch_quote(arena, example, key))
                              : "Install the model there.");
    } else {
        doctor_report(
            doctor, FINDING_FINE, SUBJECT,
            arena_format(arena, "%s lists %s%s", url, model, doctor->may_pay ? "" : "; --pay asks it a question"),
            NULL);
    }
    return true;
}

static void examine_answer(Doctor *doctor, Value settings, const char *key)
{
    Arena *arena = doctor->arena;
    Value schema = V_MAP({"type", v_text("object")}, {"additionalProperties", v_bool(false)},
                         {"properties", V_MAP({"ready", V_MAP({"type", v_text("boolean")})})},
                         {"required", V_LIST(v_text("ready"))});
    Value question =
        V_MAP({"system", v_text("Answer in JSON, with the field \"ready\" set to true.")}, {"user", v_text("{}")},
              {"schema", schema}, {"max_tokens", value_get(settings, "max_tokens")});
    Parameters parameters = {0};
    FetchResponse response;
    do
        response = doctor_fetch(doctor, dialect_request(arena, settings, key, parameters, question));
    while (dialect_adapt(settings, &response, &parameters));
    Reading reading = dialect_read(arena, settings, key, &response);
    double usd = (double)meter_price(settings, reading.input_tokens, reading.output_tokens) / NANODOLLARS;
    if (reading.verdict == VERDICT_ANSWER)
        doctor_report(doctor, FINDING_FINE, SUBJECT, arena_format(arena, "it answers in JSON, which cost $%.6f", usd),
                      NULL);
    else if (reading.verdict == VERDICT_FLAW)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, reading.reason,
                      reading.cut_short ? "It may be thinking: raise ai.max_tokens, or set its effort in ai.models."
                                        : "Choose a model that keeps to a JSON schema.");
    else
        report_failure(doctor, &reading);
}

void ai_examine(Doctor *doctor)
{
    Value settings = settings_of(doctor->version);
    if (text_equal(value_text(settings, "provider"), AI_BUILTIN))
        return;
    const char *problem = settings_key_problem(doctor->arena, settings), *key = settings_key(settings);
    if (problem)
        doctor_report(doctor, FINDING_PROBLEM, SUBJECT, problem,
                      "Run this with the server's environment, as gristmillctl does.");
    else if (examine_listing(doctor, settings, key) && doctor->may_pay)
        examine_answer(doctor, settings, key);
}
