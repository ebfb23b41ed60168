/* The homes that an exchange knows, and which of them may have outcomes that it lacks: one that is new, and all of them
 * during a roll call (service.c). */
#pragma once

#include "game/exchange/shared.h"

enum { DIRECTORY_MAX_HOMES = 256 };
#define UPLOAD_ALL VALUE_INT_MAX

extern const Table DIRECTORY; /* "" → Directory */

typedef struct Member {
    const char *home, *name;
    int64_t to_upload; /* it sends its journal backwards, and this is the next number */
    bool blocking;     /* the exchange is closed until it has nothing to upload */
    /* Counts up when an admin says that it is gone, and when it comes back. So it is odd while the home is gone, and of
     * two copies the higher is the later. */
    int64_t comings_and_goings;
} Member;

typedef struct Directory {
    const char *id;
    const char *incarnation; /* the last that it has noticed */
    bool recovering;         /* from the start of a roll call until every gap that it left has been dealt with */
    bool knows_conflicts;    /* false until every journal has been uploaded to a release that records them */
    Member *members;
    size_t count;
    bool changed;
} Directory;

Status directory_load(Shared *shared, Directory *directory);
/* If it has changed. */
Status directory_save(Shared *shared, const Directory *directory);

Member *directory_find(const Directory *directory, const char *home);
/* Finds it, or adds it with all to upload. Refuses with `exchange_full`. That moves the other members. */
Status directory_enrol(Arena *arena, Directory *directory, const char *home, const char *name, Member **member);
/* Refuses with `wrong_server_id` unless that name is this home's alone. */
Status directory_check_name(Arena *arena, const Directory *directory, const char *home, const char *name);

/* Everyone has all to upload, and blocks unless they are gone. */
void directory_call_roll(Directory *directory);
/* The names of those that block. */
Value directory_awaited(Arena *arena, const Directory *directory);
/* Nobody waits for a home that is gone. */
void directory_set_gone(Directory *directory, Member *member, bool gone);
/* Waits for a home that has been heard of, if it is not a member. */
Status directory_await(Arena *arena, Directory *directory, const char *home, const char *name);

/* What each home remembers of the members, so that a restored exchange learns of those that it has forgotten:
 * `{version, members}`. Of two such, the later has the higher version. */
Value directory_roster(Arena *arena, const Directory *directory);
Status directory_merge_roster(Arena *arena, Directory *directory, Value roster);
