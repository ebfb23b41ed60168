#include "features/screens/drawing.h"

#include "base/hash.h"
#include "features/screens/view.h"
#include "kernel/lua/callbacks.h"
#include "kernel/version/overrides.h"
#include "session/accounts.h"
#include "session/roles.h"

/* The place that has this hash, or the empty one where it belongs. */
static uint64_t *place_of(const Drawing *drawing, uint64_t hash)
{
    size_t mask = drawing->seen_size - 1, at = hash & mask;
    while (drawing->seen[at] && drawing->seen[at] != hash)
        at = (at + 1) & mask;
    return &drawing->seen[at];
}

static void grow_seen(Drawing *drawing)
{
    drawing->seen_size = MAX(drawing->seen_size * 4, 64);
    drawing->seen = ARENA_ARRAY(drawing->reads.arena, uint64_t, drawing->seen_size);
    for (size_t i = 0; i < drawing_read_count(drawing); i++)
        *place_of(drawing, drawing_reads(drawing)[i]) = drawing_reads(drawing)[i];
}

/* Keeps one more than a screen may have, which is enough to tell that it has too many. */
static void note_read(void *data, const char *key)
{
    Drawing *drawing = data;
    if (drawing_read_count(drawing) > SCREEN_MAX_READS)
        return;
    if (2 * drawing_read_count(drawing) >= drawing->seen_size)
        grow_seen(drawing);
    uint64_t hash = hash_bytes(key, strlen(key)), *place = place_of(drawing, hash);
    if (!*place)
        buffer_append(&drawing->reads, &hash, sizeof hash);
    *place = hash;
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
    return status;
}
