/* An admin's own copies of the shipped config and scripts. A manifest beside them has the hash of each file as it was
 * shipped, which tells their edits from a release's changes. */
#pragma once

#include "kernel/host.h"

#define COPIES_MANIFEST ".shipped.json"

typedef struct CopyChanges {
    Value updated;      /* paths that were not edited, and now match the release */
    Value kept;         /* edited ones that the release has changed too. Its version is beside each, as PATH.new */
    Value held;         /* mods, as in "scripts/town/", that were left as they are so that the edits still load */
    const char *misfit; /* the first problem that upgrading those would have made */
} CopyChanges;

/* Brings those in `folder` up to this release. If that is cut short, doing it again finishes it. `example` is
 * for a new site, whose manifest then remembers it: see shipped.h. */
Status copies_update(Arena *arena, const Setup *setup, const char *folder, const char *example, CopyChanges *changes);
/* If `folder` has a manifest: warns if it is of another release, and stores it, so that backups have it. */
void copies_note(Host *host, const char *folder);
/* Makes the config and scripts in `folder` those that were last in force in a store, and writes their manifest. Any
 * other version of one stays beside it, as NAME.off. */
Status copies_restore(Tx *tx, Setup setup, const char *folder);
