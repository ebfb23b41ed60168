#include "kernel/subcommand/doctor.h"
#include "cli/subcommands.h"
#include "kernel/version/build.h"

static void examine_files(Doctor *doctor)
{
    const Setup *setup = &doctor->invocation->setup;
    const Version *version = doctor->version;
    EACH_ITEM (problem, version->problems)
        doctor_report(doctor, FINDING_PROBLEM, "files", problem->text, NULL);
    EACH_ITEM (warning, version->warnings)
        doctor_report(doctor, FINDING_WARNING, "files", warning->text, NULL);
    if (!version->problems.count)
        doctor_report(doctor, FINDING_FINE, "files",
                      arena_format(doctor->arena, "%s/ and the %u mods in %s/ load", setup->config,
                                   version->load_order.count, setup->scripts),
                      NULL);
}

static void examine_systems(Doctor *doctor)
{
    const char *only = value_text(doctor->invocation->options, "system");
    EACH_SYSTEM (system, doctor->invocation->setup.systems)
        if (system->examine && version_has_system(doctor->version, system->name) &&
            (!only || text_equal(only, system->name)))
            system->examine(doctor);
}

static Status examine_with_store(Invocation *invocation, Tx *tx)
{
    Doctor *doctor = invocation->data;
    doctor->store = tx;
    doctor_report(doctor, FINDING_FINE, "store", arena_format(doctor->arena, "%s/ can be read", invocation->setup.data),
                  NULL);
    examine_systems(doctor);
    return OK;
}

/* A site that has never run has no store, and is just the one to examine. */
static void examine_all(Doctor *doctor)
{
    Status status = invocation_read_store(doctor->invocation, examine_with_store);
    if (!status.error)
        return;
    bool is_mended_by_starting = status_is(status, "no_store") || status_is(status, "older_store");
    doctor_report(doctor, is_mended_by_starting ? FINDING_WARNING : FINDING_PROBLEM, "store", status.error->message,
                  NULL);
    examine_systems(doctor);
}

static Status check_choice(Invocation *invocation, const Version *version)
{
    const char *only = value_text(invocation->options, "system");
    Buffer known = {invocation->arena};
    if (!only || version->problems.count)
        return OK;
    EACH_SYSTEM (system, invocation->setup.systems) {
        if (!system->examine || !version_has_system(version, system->name))
            continue;
        if (text_equal(only, system->name))
            return OK;
        buffer_format(&known, "%s%s", known.size ? ", " : "", system->name);
    }
    return refusal(invocation->arena, "usage", "there is nothing to try for \"%s\"; choose one of: %s", only,
                   buffer_text(&known));
}

static Status run(Invocation *invocation)
{
    Version *version = version_read(&invocation->setup, V_NULL, V_NULL);
    Doctor doctor = {.arena = invocation->arena,
                     .invocation = invocation,
                     .version = version,
                     .may_post = value_bool(invocation->options, "post"),
                     .may_pay = value_bool(invocation->options, "pay"),
                     .timeout_ms = (int)value_int(invocation->options, "timeout")};
    invocation->data = &doctor;
    invocation->result = V_EMPTY_LIST;
    Status status = check_choice(invocation, version);
    if (!status.error)
        examine_files(&doctor);
    if (!status.error && !version->problems.count)
        examine_all(&doctor);
    invocation->data = NULL;
    version_free(version);
    return status;
}

const Subcommand DOCTOR = {
    "doctor", "Tries all that the server relies on outside itself, and says what is wrong and what to change.", run,
    FIELDS({"system", SCHEMA_NAME, "Tries only this one's, such as shop.", .optional = true, .positional = true},
           {"post", SCHEMA_BOOL, "Also posts a line to each Discord channel.", .optional = true},
           {"pay", SCHEMA_BOOL, "Also asks the model one short question, which may be billed.", .optional = true},
           {"timeout", SCHEMA_DURATION, "How long to wait for each answer.", 100, 10 * MINUTE_MS, DEFAULT_TEXT("10s"),
            .type_name = "DURATION"})};
