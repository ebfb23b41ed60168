/* What the backup system keeps while it runs. */
#pragma once

#include "features/backups/backups.h"
#include "features/backups/copier.h"
#include "features/backups/proof.h"
#include "features/backups/uploader.h"

/* What a round is waiting for. `backup.now` leaves out the proofs of the segments and of the bucket. */
typedef enum RoundStep {
    ROUND_NONE,
    ROUND_FLUSHING,
    ROUND_PROVING_SEGMENTS,
    ROUND_BUCKET_WANTED,
    ROUND_PROVING_BUCKET,
    ROUND_COPY_WANTED,
    ROUND_COPYING,
    ROUND_PROVING_COPY,
    ROUND_THINNING_WANTED,
    ROUND_THINNING,
} RoundStep;

/* Proving the backup, making a full copy, proving that, and deleting what it outdates. */
typedef struct Round {
    Arena arena;
    RoundStep step;
    const char *ticket; /* if an admin has asked for it */
    const char *history, *name, *file, *warning;
    Status status;     /* the first failure */
    bool never_began;  /* that failure is the folder's, which tells of it for as long as it lasts */
    Status copy_proof; /* see proof.h */
    Proof *proof;
} Round;

typedef struct Backups {
    /* All NULL for specs and previews. */
    LogQueue *queue;
    Copier *copier;
    Uploader *uploader;
    Trigger *alarm;
    Round round;
    Trouble copying; /* of the full copy that a gap calls for */
    bool has_looked;

    /* What the console is shown. */
    Arena listing_arena;
    Value listing;
    bool is_apart;
    int64_t changes_from_ms;
    char *round_trouble, *round_warning, *shown_trouble;
    int64_t failed_rounds;

    /* In the register's time. `started_ms` is 0 until the server listens. */
    int64_t started_ms, tried_ms, proven_ms, bucket_proven_ms;
} Backups;

static inline Backups *backups_of(const Host *host)
{
    return host_state(host, &BACKUPS_SYSTEM);
}
