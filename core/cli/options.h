/* Reads a subcommand's arguments by its schema, and explains them. */
#pragma once

#include "kernel/subcommand/invocation.h"

/* What every subcommand takes. */
extern const Schema COMMON_OPTIONS[];

/* Fills in the invocation's options, `json` and setup. `words` ends in NULL. Fails with `usage`. */
Status options_read(Invocation *invocation, const Subcommand *subcommand, char **words);

/* "--listen HOST:PORT", or "NAME". An option's `type_name` is what to call its value. */
const char *option_spelling(Arena *arena, const Schema *option);
/* With its default. */
const char *option_doc(Arena *arena, const Schema *option);
/* "gristmill serve [--listen HOST:PORT] [--dev]" */
const char *options_usage(Arena *arena, const Subcommand *subcommand);
