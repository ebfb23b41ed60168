/* Looks: the shapes of things as data, so that new content needs no client build. */
#pragma once

#include "host/host.h"

extern const System LOOKS_SYSTEM;
extern const Schema LOOK_PART;

#define LOOK SCHEMA_LIST, .min = 1, .max = 64, .of = &LOOK_PART

/* Defines the look "GROUP.ID", unless `parts` is null or the admin's config already has it. */
Status look_define(Call *call, const char *group, const char *id, Value parts);
