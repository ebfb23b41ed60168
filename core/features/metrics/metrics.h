/* /metrics, in Prometheus's text format. A system adds its own from its `metrics` hook. */
#pragma once

#include "base/histogram.h"
#include "kernel/host.h"

extern const System METRICS_SYSTEM;

/* Each name gets the prefix `gristmill_`. */
void metric_gauge(Call *call, const char *name, const char *help, double value);
void metric_counter(Call *call, const char *name, const char *help, double value);
void metric_histogram(Call *call, const char *name, const char *help, const Histogram *histogram);

/* For one with a label: begin it, then add its samples. A label's value passes text_is_name. */
void metric_begin(Call *call, const char *name, const char *type, const char *help);
void metric_sample(Call *call, const char *label, const char *label_value, double value);
