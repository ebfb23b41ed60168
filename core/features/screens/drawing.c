#include "features/screens/drawing.h"

#include "base/hash.h"
#include "features/screens/view.h"
#include "kernel/lua/callbacks.h"
#include "kernel/version/overrides.h"
#include "session/accounts.h"
#include "session/roles.h"

/* Up to this many reads, each is compared with the rest as it comes. Past it, they are sorted now and then. */
enum { FEW_READS = 64 };

static int by_hash(const void *a, const void *b)
{
    uint64_t first = *(const uint64_t *)a, second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

/* Keeps one more than a screen may have, which is enough to tell that it has too many. */
static void drop_repeated_reads(Drawing *drawing)
{
    uint64_t *hashes = drawing_reads(drawing);
    size_t count = drawing_read_count(drawing), kept = 1;
    if (count <= FEW_READS)
        return;
    qsort(hashes, count, sizeof *hashes, by_hash);
    for (size_t i = 1; i < count && kept <= SCREEN_MAX_READS; i++)
        if (hashes[i] != hashes[kept - 1])
            hashes[kept++] = hashes[i];
    drawing->reads.size = kept * sizeof *hashes;
}

static void note_read(void *data, const char *key)
{
    Drawing *drawing = data;
    uint64_t hash = hash_bytes(key, strlen(key));
    size_t count = drawing_read_count(drawing);
    for (size_t i = 0; count < FEW_READS && i < count; i++)
        if (drawing_reads(drawing)[i] == hash)
            return;
    buffer_append(&drawing->reads, &hash, sizeof hash);
    if (count >= (size_t)2 * SCREEN_MAX_READS)
        drop_repeated_reads(drawing);
}

void screen_redraw_at(Call *call, int64_t at_ms)
{
    Drawing *drawing = call->tx->observe == note_read ? call->tx->observe_data : NULL;
    if (drawing && at_ms > call->now_ms && (!drawing->due_ms || at_ms < drawing->due_ms))
        drawing->due_ms = at_ms;
}

static Status run_screen(Call *call)
{
    Drawing *drawing = call_data(call, Drawing);
    /* The account holds their language and roles, so every screen reads it. */
    Value player, args = drawing->args;
    TRY(player_object(call, call->player, &player));
    const Definition *screen = version_find(call->version, "screen", drawing->name);
    if (!screen)
        return refuse(call, "unknown_screen", "That screen does not exist.");
    if (value_has(screen->data, "role"))
        TRY(role_require(call, call->player, value_text(screen->data, "role")));
    TRY(schema_check_fields(call->arena, screen->args, "args", &args));
    TRY(script_call(call, screen->function, V_LIST(player, args), &drawing->view));
    for (const Definition *change = version_find(call->version, SCREEN_CHANGE, screen->name);
         change && drawing->view.type != VALUE_NULL; change = change->next)
        TRY(script_call(call, change->function, V_LIST(player, args, drawing->view), &drawing->view));
    drop_repeated_reads(drawing);
    if (drawing_read_count(drawing) > SCREEN_MAX_READS)
        return mistake(call, "%s: a screen may read at most %d keys; a scan counts as one", screen->function->where,
                       SCREEN_MAX_READS);
    return view_finish(call, screen, &drawing->view);
}

/* A screen declares nothing about what it depends on. The transaction reports each key and scanned prefix that the
 * function reads, and a commit to any of them marks the screen stale. Each drawing replaces that list, since other data
 * may lead it to read other keys. One that fails keeps what it had read by then, which includes whatever made it fail.
 */
Status drawing_run(Call *call, Drawing *drawing)
{
    Call inner = *call;
    inner.data = CALL_DATA(Drawing, drawing);
    drawing->reads = (Buffer){call->arena};
    Tx *tx = call->tx;
    tx->read_only = true;
    tx->observe = note_read;
    tx->observe_data = drawing;
    Status status = call_attempt(&inner, run_screen);
    tx->read_only = false;
    tx->observe = NULL;
    drop_repeated_reads(drawing);
    return status;
}
