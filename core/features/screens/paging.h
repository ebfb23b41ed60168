/* Numbered pages of a long list. */
#pragma once

#include "kernel/host.h"

/* The argument of a screen that its list's pager sets. */
#define PAGE_ARGUMENT "page"

extern const Schema PAGE_RANGE[];
extern const Function PAGING_FUNCTIONS[];
