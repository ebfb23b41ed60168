/* A quick hash for tables in memory. It has a random secret, so nobody can choose keys that collide, and it differs
 * from one process to the next: never store or send it. */
#pragma once

#include "base/memory.h"

uint64_t hash_bytes(const void *bytes, size_t size);
