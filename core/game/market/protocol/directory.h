/* The homes that an exchange knows, and which of them have outcomes to send it: one that is new, and all after
 * a restore. */
#pragma once

#include "game/exchange/shared.h"

enum { DIRECTORY_MAX_HOMES = 256 };
#define UPLOAD_ALL VALUE_INT_MAX

extern const Table DIRECTORY; /* "" → {id, restore, members} */

typedef struct Member {
    const char *home, *name;
    int64_t to_upload; /* it sends its journal backwards, and this is the next number */
    bool blocking;     /* the exchange is closed until it owes nothing */
} Member;

typedef struct Directory {
    const char *id, *restore; /* of the exchange, and of the last restore that it has noticed */
    Member *members;
    size_t count;
    bool changed;
} Directory;

Status directory_load(Shared *shared, Directory *directory);
/* If it has changed. */
Status directory_save(Shared *shared, const Directory *directory);

Member *directory_find(const Directory *directory, const char *home);
/* Finds it, or adds it as owing all. Refuses with `exchange_full`. */
Status directory_enrol(Arena *arena, Directory *directory, const char *home, const char *name, Member **member);
/* Refuses with `wrong_server_id` unless that name is this home's alone. */
Status directory_check_name(Arena *arena, const Directory *directory, const char *home, const char *name);
/* Everyone owes all, and blocks. */
void directory_close(Directory *directory);
/* The names of those that block. */
Value directory_awaited(Arena *arena, const Directory *directory);
