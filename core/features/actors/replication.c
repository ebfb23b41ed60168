#include "features/actors/replication.h"

#include "base/json.h"
#include "features/actors/show.h"
#include "features/actors/verbs.h"
#include "features/actors/viewers.h"
#include "features/world/steps.h"
#include "session/mentions.h"

/* The message for those who read one language, and whose view has gone from `was` to `is`. */
typedef struct Edition {
    View was, is;
    const char *locale;
    Value gone, died, set;
    Buffer moves;
    Value json;
    struct Edition *next;
} Edition;

typedef struct Telling {
    ActorSet *set;
    int64_t now_ms;
    uint64_t durable;
    Edition *editions;
} Telling;

static bool is_kept_back(const Telling *telling, const Actor *actor)
{
    return !actor->described && actor->batch > telling->durable;
}

static Status describe(Call *call, const Telling *telling, Edition *edition, const Actor *actor)
{
    Arena *arena = call->arena;
    const ActorState *state = &actor->state;
    Value shown = actor_detail(arena, actor, DETAIL_SHOWN);
    TRY(mentions_to_players(call, &shown));
    Value told = show_for_client(call, edition->locale, shown);
    Point at = actor_place(actor, telling->now_ms);
    value_add_all(arena, &told,
                  V_MAP({"n", v_int(actor->number)}, {"id", v_text(actor->id)}, {"kind", v_text(actor->kind)},
                        {"x", hundredths(at.x)}, {"y", hundredths(at.y)}));
    if (state->leg.to_ms > telling->now_ms)
        value_add(arena, &told, "to",
                  value_copy(arena, V_LIST(hundredths(state->leg.to.x), hundredths(state->leg.to.y),
                                           v_int(state->leg.to_ms - telling->now_ms))));
    if (state->max_health)
        value_add_all(arena, &told, V_MAP({"health", v_int(state->health)}, {"max_health", v_int(state->max_health)}));
    if (actor->size)
        value_add(arena, &told, "size", v_int(actor->size));
    Value fields = verbs_fields_of(call, actor, actor_detail(arena, actor, DETAIL_FIELDS));
    if (fields.count)
        value_add(arena, &told, "fields", fields);
    value_push(arena, &edition->set, told);
    return OK;
}

static void add_number(Buffer *buffer, int64_t number)
{
    char digits[24], *first = digits + sizeof digits;
    *--first = ',';
    uint64_t left = (uint64_t)MAX(number, 0);
    do
        *--first = (char)('0' + left % 10);
    while (left /= 10);
    buffer_append(buffer, first, (size_t)(digits + sizeof digits - first));
}

static void add_leg(const Telling *telling, Edition *edition, const Actor *actor)
{
    const Leg *leg = &actor->state.leg;
    add_number(&edition->moves, actor->number);
    add_number(&edition->moves, llround(leg->to.x * 100));
    add_number(&edition->moves, llround(leg->to.y * 100));
    add_number(&edition->moves, leg->to_ms - telling->now_ms);
}

static Status add_news(Call *call, const Telling *telling, Edition *edition, const Actor *actor)
{
    bool knew = actor->was_told && view_has(edition->was, actor->told_cell),
         in_view = view_has(edition->is, actor->cell);
    bool kept_back = is_kept_back(telling, actor);
    if (knew && (!in_view || (!kept_back && !actor_is_shown(actor))))
        value_push(call->arena, in_view && actor->state.died ? &edition->died : &edition->gone, v_int(actor->number));
    else if (in_view && !kept_back && actor_is_shown(actor) && (!knew || !actor->described))
        return describe(call, telling, edition, actor);
    else if (knew && !actor->leg_told && !actor->state.removed)
        add_leg(telling, edition, actor);
    return OK;
}

/* What has come into view or gone out of it, among those of which there is no news. */
static Status add_view_change(Call *call, const Telling *telling, Edition *edition)
{
    const ActorSet *set = telling->set;
    for (CellWalk walk = cell_walk(set, (Point){0}, INFINITY); cell_walk_next(&walk);) {
        bool saw = view_has(edition->was, walk.at), sees = view_has(edition->is, walk.at);
        for (const Actor *actor = saw != sees ? LIST_FIRST(walk.list) : NULL; actor;
             actor = LIST_NEXT(actor, in_cell)) {
            if (actor->news_at || !actor_is_shown(actor))
                continue;
            if (sees)
                TRY(describe(call, telling, edition, actor));
            else
                value_push(call->arena, &edition->gone, v_int(actor->number));
        }
    }
    return OK;
}

/* Most of it is legs, which are written straight as text. */
static Value encode(Arena *arena, Edition *edition)
{
    Buffer text = {arena};
    buffer_format(&text, "{\"event\":\"actors\",\"data\":{%s", edition->was.around ? "" : "\"reset\":true,");
    size_t empty_size = edition->was.around ? text.size : 0;
    EACH_ENTRY (part, V_MAP({"gone", edition->gone}, {"died", edition->died}, {"set", edition->set}))
        if (part->value.count)
            buffer_format(&text, "\"%s\":%s,", part->key, json_encode(arena, part->value).text);
    if (edition->moves.size)
        buffer_format(&text, "\"moves\":[%.*s],", (int)edition->moves.size - 1, edition->moves.bytes);
    if (text.size == empty_size)
        return V_NULL;
    text.size--;
    buffer_format(&text, "}}");
    return v_text(buffer_text(&text));
}

static Status find_edition(Call *call, Telling *telling, Edition wanted, Edition **found)
{
    for (*found = telling->editions; *found; *found = (*found)->next)
        if (view_equal((*found)->was, wanted.was) && view_equal((*found)->is, wanted.is) &&
            text_equal((*found)->locale, wanted.locale))
            return OK;
    Edition *edition = *found = ARENA_NEW(call->arena, Edition);
    *edition = wanted;
    edition->gone = edition->died = edition->set = V_EMPTY_LIST;
    edition->moves = (Buffer){.arena = call->arena};
    edition->next = telling->editions;
    telling->editions = edition;
    for (size_t i = 0; i < telling->set->news.count; i++)
        TRY(add_news(call, telling, edition, telling->set->news.items[i]));
    if (!view_equal(edition->was, edition->is))
        TRY(add_view_change(call, telling, edition));
    edition->json = encode(call->arena, edition);
    return OK;
}

static View view_of(const ActorSet *set, const Avatar *avatar, const Viewer *viewer, int64_t now_ms)
{
    return view_from(&set->room->grid, course_place(&avatar->course, now_ms), viewer->view);
}

/* It only reads, but names are in the store. */
static Status tell_everyone(Call *call)
{
    Telling *telling = call_data(call, Telling);
    EACH_AVATAR (avatar, telling->set->room) {
        if (!avatar_is_settled(call->host, avatar))
            continue;
        Viewer *viewer = viewer_of(avatar);
        Session *session = avatar->session;
        Edition *edition,
            wanted = {.was = text_equal(viewer->locale, session->locale) ? viewer->view : (View){.around = 0},
                      .is = view_of(telling->set, avatar, viewer, telling->now_ms),
                      .locale = session->locale};
        TRY(find_edition(call, telling, wanted, &edition));
        viewer->view = edition->is;
        TEXT_STORE(viewer->locale, session->locale);
        if (edition->json.count)
            session_send_at_once(session, edition->json);
    }
    return OK;
}

static void settle_news(const Telling *telling)
{
    const ActorArray *news = &telling->set->news;
    for (size_t i = news->count; i-- > 0;) {
        Actor *actor = news->items[i];
        actor->told_cell = actor->cell;
        actor->leg_told = true;
        if (is_kept_back(telling, actor))
            continue;
        actor->described = true;
        actor->was_told = actor_is_shown(actor);
        actor_settle_news(actor);
    }
}

bool replication_step(ActorSet *set, int64_t now_ms)
{
    Host *host = set->host;
    bool needed = set->news.count, waiting = false;
    EACH_AVATAR (avatar, set->room) {
        const Viewer *viewer = viewer_of(avatar);
        bool settled = avatar_is_settled(host, avatar);
        needed |= settled && (!view_equal(viewer->view, view_of(set, avatar, viewer, now_ms)) ||
                              !text_equal(viewer->locale, avatar->session->locale));
        waiting |= !settled;
    }
    if (!needed)
        return waiting;
    Telling telling = {.set = set, .now_ms = now_ms, .durable = store_durable_batch(host->store)};
    if (!LIST_EMPTY(&set->room->avatars))
        host_transact(host, "telling players of actors", tell_everyone, CALL_DATA(Telling, &telling));
    settle_news(&telling);
    return waiting || set->news.count;
}

void replication_restart(ActorSet *set)
{
    EACH_AVATAR (avatar, set->room)
        viewer_of(avatar)->view = (View){.around = 0};
    room_step_within(set->host, set->room, 0);
}
