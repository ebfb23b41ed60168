#include "features/backups/round.h"

#include "base/log.h"
#include "features/backups/register.h"
#include "session/deferred.h"

/* Each downloads a full copy, which may be billed. */
#define PROVE_BUCKET_EVERY_MS DAY_MS

static void note_failure(Round *round, const char *what, Status status)
{
    if (status.error && !round->status.error)
        round->status = refusal(&round->arena, "backup_failed", "%s%s", what, status.error->message);
}

static Status conclude(Call *call)
{
    const Backups *backups = backups_of(call->host);
    const Round *round = &backups->round;
    BackupRecord record;
    TRY(backup_record_load(call->tx, &record));
    record.proven_ms = backups->proven_ms;
    record.bucket_proven_ms = backups->bucket_proven_ms;
    TRY(backup_record_save(call->tx, &record));
    if (!round->ticket)
        return OK;
    return deferred_settle(call, round->ticket, status_copy(call->arena, round->status),
                           V_MAP({"file", v_text(round->file)}, {"warning", v_text(round->warning)}));
}

static void end(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    const char *trouble = round->status.error ? round->status.error->message : NULL;
    if (trouble)
        log_error("the backup failed: %s", trouble);
    else if (round->warning)
        log_warn("backed up to %s, and verified it, but %s", round->file, round->warning);
    else
        log_info("backed up to %s, and verified it", round->file);
    if (round->step == ROUND_THINNING && !round->copy_proof.error)
        backups->proven_ms = backups->tried_ms;
    if (!round->never_began) {
        backups->failed_rounds += trouble != NULL;
        free(backups->round_trouble);
        free(backups->round_warning);
        backups->round_trouble = trouble ? text_repair(memory_text(trouble)) : NULL;
        backups->round_warning = round->warning ? memory_text(round->warning) : NULL;
    }
    host_transact(host, "a backup", conclude, NO_CALL_DATA);
    arena_free(&round->arena);
    *round = (Round){0};
}

static void proof_ended(void *data, Status status, const char *warning)
{
    Host *host = data;
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    round->proof = NULL;
    if (round->step == ROUND_PROVING_SEGMENTS) {
        note_failure(round, "it could not be restored to the last write: ", status);
        round->step = ROUND_BUCKET_WANTED;
    } else if (round->step == ROUND_PROVING_COPY) {
        note_failure(round, "", status);
        round->copy_proof = status_copy(&round->arena, status);
        round->warning = warning ? arena_text(&round->arena, warning) : NULL;
        round->step = ROUND_THINNING_WANTED;
    } else {
        note_failure(round, "it could not be restored from the bucket: ", status);
        backups->bucket_proven_ms = status.error ? backups->bucket_proven_ms : backups->tried_ms;
        round->step = ROUND_COPY_WANTED;
    }
    trigger_set(backups->alarm, 0);
}

/* `place` is the shelf or the bucket, and `name` a full copy, or empty for all of the history. */
static void prove(Host *host, RoundStep step, const char *place, const char *name)
{
    Round *round = &backups_of(host)->round;
    Arena *arena = &round->arena;
    BackupSettings settings = backup_settings(arena, host->version);
    const char *backup =
        arena_format(arena, "%s%s%s/%s", place, text_ends(place, "/") ? "" : "/", round->history, name);
    round->step = step;
    Status status = proof_start(arena, host->loop, &settings, backup, proof_ended, host, &round->proof);
    if (status.error)
        proof_ended(host, status, NULL);
}

static void after_flush(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    const LogQueueState *state = log_queue_state(backups->queue);
    const char *trouble = state->trouble.message;
    if (!trouble && state->needs_copy && !background_is_busy(&backups->copier->background))
        trouble = backups->copying.message;
    if (trouble) {
        round->status = refusal(&round->arena, "backup_failed", "%s", trouble);
        round->never_began = true;
        end(host);
    } else if (state->is_open && !state->needs_copy) {
        round->history = arena_text(&round->arena, state->history);
        round->step = ROUND_COPY_WANTED;
        if (!round->ticket)
            prove(host, ROUND_PROVING_SEGMENTS, shelf_of(&round->arena, host->version).folder, "");
    } else if (!state->is_open) {
        log_queue_flush(backups->queue);
    }
}

/* Before the thinning, which could take a full copy from under it. */
static void prove_bucket_if_due(Host *host)
{
    Backups *backups = backups_of(host);
    const char *bucket = backup_settings(&backups->round.arena, host->version).bucket;
    backups->round.step = ROUND_COPY_WANTED;
    if (bucket && !backups->round.status.error && uploader_has_caught_up(backups->uploader) &&
        backups->tried_ms - backups->bucket_proven_ms >= PROVE_BUCKET_EVERY_MS)
        prove(host, ROUND_PROVING_BUCKET, bucket, "");
}

static Status start_thinning(Call *call)
{
    Backups *backups = backups_of(call->host);
    Value registered;
    TRY(register_read(call->tx, &registered));
    copier_thin(backups->copier, backups->round.history, backups->round.name, registered);
    return OK;
}

static void after_proof(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    round->step = ROUND_THINNING;
    if (status_is(round->copy_proof, "unsound")) {
        copier_set_aside(backups->copier, round->history, round->name);
    } else if (!round->copy_proof.error) {
        uploader_note_proven(backups->uploader, round->name);
        host_transact(host, "thinning the backups", start_thinning, NO_CALL_DATA);
    }
    if (!background_is_busy(&backups->copier->background))
        end(host);
}

void round_note_job(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    const Copier *copier = backups->copier;
    note_failure(round, "", copier->status);
    if (round->step == ROUND_COPYING && !copier->status.error) {
        round->name = arena_text(&round->arena, copier->name);
        round->file = arena_text(&round->arena, copier->copy.file);
        prove(host, ROUND_PROVING_COPY, copier->settings.shelf.folder, round->name);
    } else {
        end(host);
    }
}

void round_advance(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    if (round->step == ROUND_FLUSHING && !log_queue_is_flushing(backups->queue))
        after_flush(host);
    if (round->step == ROUND_BUCKET_WANTED)
        prove_bucket_if_due(host);
    if (background_is_busy(&backups->copier->background))
        return;
    if (round->step == ROUND_COPY_WANTED) {
        round->step = ROUND_COPYING;
        log_queue_end_segment(backups->queue);
        copier_copy(backups->copier, round->history, round->status.error ? FILE_STARTING_COPY : FILE_COPY);
    } else if (round->step == ROUND_THINNING_WANTED) {
        after_proof(host);
    }
}

void round_begin(Host *host, const char *ticket)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    round->step = ROUND_FLUSHING;
    round->ticket = ticket ? arena_text(&round->arena, ticket) : NULL;
    backups->tried_ms = register_now_ms(&host->clock);
    backups->copying.retry_at_ms = 0;
    log_queue_flush(backups->queue);
}

void round_cancel(Host *host)
{
    Backups *backups = backups_of(host);
    Round *round = &backups->round;
    if (round->step == ROUND_NONE)
        return;
    proof_cancel(round->proof);
    if (round->step == ROUND_COPYING)
        copier_give_up(backups->copier);
    round->status = refusal(&round->arena, "backup_failed", "it was interrupted");
    end(host);
}
