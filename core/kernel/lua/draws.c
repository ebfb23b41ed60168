#include "kernel/lua/draws.h"

#include "kernel/lua/faults.h"
#include "kernel/version/mods.h"

#include <endian.h>

const Table HELD_DRAWS = {"held_draws", 1}; /* player/hash of handler and line → bytes, eight for each number */

/* What one line has drawn for one player in this transaction, starting with what was held for them. */
typedef struct Draws {
    const Definition *handler;
    const char *player, *where;
    const char *key; /* NULL without a player, when nobody could try again */
    Buffer numbers;
    size_t held_bytes;
    size_t used_bytes; /* goes back with a rollback */
    bool undone;
    struct Draws *next;
} Draws;

static void undo_draw(void *data)
{
    Draws *draws = data;
    draws->used_bytes -= sizeof(uint64_t);
    draws->undone = true;
}

static Status load_held(Call *call, Draws *draws)
{
    const Definition *handler = draws->handler;
    const char *place = arena_format(call->arena, "%s %s %s", handler ? handler->name : "",
                                     handler && handler->where ? handler->where : "", draws->where);
    draws->key = KEY(call->tx, "%s/%s", draws->player, id_of(call->arena, place, strlen(place)));
    Value held;
    TRY(tx_get(call->tx, &HELD_DRAWS, draws->key, &held));
    buffer_append(&draws->numbers, held.text, held.count);
    draws->held_bytes = held.count;
    return OK;
}

static Status find_draws(Call *call, Draws **found)
{
    const char *player = call_instigator(call), *where = vm_where(call->arena, call->mod->vm);
    for (*found = call->turn->draws; *found; *found = (*found)->next)
        if ((*found)->handler == call->definition && text_equal((*found)->where, where) &&
            text_equal((*found)->player, player))
            return OK;
    Draws *draws = ARENA_NEW(call->arena, Draws);
    *draws = (Draws){.handler = call->definition,
                     .player = player ? arena_text(call->arena, player) : NULL,
                     .where = where,
                     .numbers = {call->arena},
                     .next = call->turn->draws};
    if (player)
        TRY(load_held(call, draws));
    *found = call->turn->draws = draws;
    return OK;
}

Status draw_bits(Call *call, uint64_t *bits)
{
    Draws *draws;
    TRY(find_draws(call, &draws));
    if (draws->used_bytes == draws->numbers.size) {
        uint64_t fresh = htole64(chance_next(&call->host->script_chance));
        buffer_append(&draws->numbers, &fresh, sizeof fresh);
    }
    memcpy(bits, draws->numbers.bytes + draws->used_bytes, sizeof *bits);
    *bits = le64toh(*bits);
    draws->used_bytes += sizeof *bits;
    tx_on_rollback(call->tx, undo_draw, draws);
    return OK;
}

Status draws_hold_undone(Call *call)
{
    for (const Draws *draws = call->turn->draws; draws; draws = draws->next) {
        if (!draws->key)
            continue;
        if (draws->undone)
            fault_warn(call->host, draws->where,
                       "this draw was undone, so that player's next try meets the same numbers; check and spend "
                       "before drawing, and return a bad result rather than refusing");
        size_t unused = MIN(draws->numbers.size - draws->used_bytes, DRAWS_MAX_HELD * sizeof(uint64_t));
        if (unused && (draws->used_bytes || unused != draws->held_bytes))
            TRY(tx_put(call->tx, &HELD_DRAWS, draws->key, v_bytes(draws->numbers.bytes + draws->used_bytes, unused)));
        else if (!unused && draws->held_bytes)
            TRY(tx_delete(call->tx, &HELD_DRAWS, draws->key));
    }
    return OK;
}

Status draws_forget_player(Call *call)
{
    Scan scan = {.table = &HELD_DRAWS, .prefix = KEY(call->tx, "%s/", call->player)};
    while (scan_next(call->tx, &scan))
        TRY(tx_delete(call->tx, &HELD_DRAWS, scan.key));
    return scan.status;
}
