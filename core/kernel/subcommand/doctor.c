#include "kernel/subcommand/doctor.h"

void doctor_report(Doctor *doctor, Finding finding, const char *subject, const char *found, const char *advice)
{
    static const char *const NAMES_OF_FINDINGS[] = {"fine", "warning", "problem"};
    Invocation *invocation = doctor->invocation;
    Value line = V_MAP({"subject", v_text(subject)}, {"finding", v_text(NAMES_OF_FINDINGS[finding])},
                       {"found", v_text(found)}, {"advice", v_text(advice)});
    value_push(doctor->arena, &invocation->result, value_copy(doctor->arena, line));
    buffer_format(&invocation->text, "%-8s %s: %s\n", NAMES_OF_FINDINGS[finding], subject, found);
    if (advice)
        buffer_format(&invocation->text, "         %s\n", advice);
    invocation->found_problem |= finding == FINDING_PROBLEM;
}

FetchResponse doctor_fetch(Doctor *doctor, FetchRequest request)
{
    if (!request.timeout_ms)
        request.timeout_ms = doctor->timeout_ms;
    return fetch_and_wait(doctor->arena, &request);
}
