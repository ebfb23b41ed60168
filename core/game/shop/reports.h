/* Turns what Stripe reports into orders and facts about payments. A report is one of Stripe's objects, whether it came
 * in a webhook or the server asked for it, and may repeat or come in any order. */
#pragma once

#include "kernel/host.h"

typedef enum ReportKind { REPORT_NONE, REPORT_SESSION, REPORT_CHARGE, REPORT_REFUND, REPORT_DISPUTE } ReportKind;

typedef struct Report {
    ReportKind kind;
    Value object;
    int64_t as_of_ms;  /* when the object was like this, by Stripe's clock */
    const char *event; /* the type of the event that carried it, or NULL if the server asked for it */
} Report;

/* A refusal with `ignored` means that the report is of no use, and never will be. */
Status reports_apply(Call *call, const Report *report);
