#include "features/world/avatar_news.h"

#include "features/world/steps.h"

/* The message for those whose view has gone from `was` to `is`. */
typedef struct Edition {
    View was, is;
    Value json;
    const Avatar *alone; /* if it tells of nothing but the course that this one has reported */
    struct Edition *next;
} Edition;

static Value describe(Arena *arena, const Avatar *avatar, int64_t now_ms, bool with_name)
{
    const Course *course = &avatar->course;
    Point at = course_place(course, now_ms);
    Value shown = V_MAP({"id", v_text(avatar->player)}, {"x", hundredths(at.x)});
    value_add(arena, &shown, "y", hundredths(at.y));
    if (with_name)
        value_add(arena, &shown, "name", v_text(avatar->name));
    if (now_ms < course->to_ms) {
        value_add(arena, &shown, "vx", hundredths(course->velocity.x));
        value_add(arena, &shown, "vy", hundredths(course->velocity.y));
    }
    return shown;
}

Value avatar_news_of_all(Arena *arena, const Host *host, const Room *room)
{
    Value everyone = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room)
        value_push(arena, &everyone, describe(arena, avatar, clock_steady_ms(&host->clock), true));
    return value_copy(arena, V_MAP({"avatars", everyone}));
}

static Value compose(Arena *arena, const Host *host, const Room *room, Edition *edition, int64_t now_ms)
{
    Value moved = V_EMPTY_LIST;
    EACH_AVATAR (avatar, room) {
        Cell cell = cell_of(avatar->course.from);
        bool in_view = view_has(edition->is, cell), came_into_view = in_view && !view_has(edition->was, cell);
        bool is_news = avatar->moved && (in_view || avatar->arrived || !cell_equal(cell, avatar->told_cell));
        if (!(is_news || came_into_view) || !avatar_is_settled(host, avatar))
            continue;
        edition->alone = !moved.count && !avatar->arrived && now_ms < avatar->course.to_ms ? avatar : NULL;
        value_push(arena, &moved, describe(arena, avatar, now_ms, avatar->arrived));
    }
    return moved.count ? event_encode(arena, "avatars", V_MAP({"avatars", moved})) : V_NULL;
}

static void tell(Arena *arena, Host *host, const Room *room, int64_t now_ms)
{
    Edition *editions = NULL;
    EACH_AVATAR (viewer, room) {
        View is = view_from(&room->grid, viewer->course.from, viewer->view);
        View was = viewer->view.around ? viewer->view : is;
        Edition *edition = editions;
        while (edition && !(view_equal(edition->was, was) && view_equal(edition->is, is)))
            edition = edition->next;
        if (!edition) {
            edition = ARENA_NEW(arena, Edition);
            *edition = (Edition){.was = was, .is = is, .next = editions};
            edition->json = compose(arena, host, room, edition, now_ms);
            editions = edition;
        }
        viewer->view = is;
        if (!edition->json.count || edition->alone == viewer)
            continue;
        if (avatar_is_settled(host, viewer))
            session_send_at_once(viewer->session, edition->json);
        else
            session_send(viewer->session, edition->json);
    }
}

int64_t avatar_news_step(Host *host, Room *room, int64_t now_ms)
{
    bool any = false;
    EACH_AVATAR (avatar, room) {
        any |= avatar->moved;
        __builtin_prefetch(avatar->session);
    }
    if (!any)
        return STEP_NEVER;
    SCRATCH(arena);
    tell(&arena, host, room, now_ms);
    EACH_AVATAR (avatar, room) {
        if (!avatar_is_settled(host, avatar))
            continue;
        avatar->moved = avatar->arrived = false;
        avatar->told_cell = cell_of(avatar->course.from);
    }
    return now_ms + STEP_MS;
}
