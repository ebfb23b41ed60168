#include "features/actors/senses.h"

#include "features/actors/edges.h"
#include "features/actors/viewers.h"

enum { IS_NEAR = 1, IS_TOUCHING = 2, SEEN_NOW = 4 };

/* A contact ends only this much further out than it begins, so that standing on its edge does not repeat it. */
static const double NEAR_MARGIN = 0.5, TOUCH_MARGIN = 0.2;
/* Between two steps, zones are looked at this far apart. */
static const double ZONE_STRIDE = 0.25;

static Target player_target(const Avatar *avatar)
{
    Target target = {.is_player = true};
    TEXT_STORE(target.id, avatar->player);
    return target;
}

static Point nearest_on_line(Point from, Point to, Point at)
{
    double across = to.x - from.x, down = to.y - from.y, squared = across * across + down * down;
    double along = squared > 0 ? ((at.x - from.x) * across + (at.y - from.y) * down) / squared : 0;
    return point_between(from, to, fmin(fmax(along, 0), 1));
}

/* A player's way since the last step. */
typedef struct Walked {
    const Avatar *avatar;
    Point from, to;
    int64_t now_ms;
} Walked;

/* Once noticed, a player stays near even behind a wall. */
static uint8_t contact_with(const Actor *actor, const Walked *walked)
{
    const Grid *grid = &actor->set->room->grid;
    Point at = actor_place(actor, walked->now_ms);
    uint8_t was = actor->contact, is = 0;
    double distance = actor_distance(actor, at, walked->to), near = actor->state.traits.near;
    if ((actor_hears(actor, ON_NEAR) || actor_hears(actor, ON_FAR)) &&
        (was & IS_NEAR ? distance <= near + NEAR_MARGIN : distance <= near && grid_sees(grid, at, walked->to)))
        is |= IS_NEAR;
    if (!actor_hears(actor, ON_TOUCH))
        return is;
    Point passed = nearest_on_line(walked->from, walked->to, at);
    if (was & IS_TOUCHING ? distance <= AVATAR_RADIUS + TOUCH_MARGIN
                          : actor_distance(actor, at, passed) <= AVATAR_RADIUS && grid_sees(grid, at, passed))
        is |= IS_TOUCHING;
    return is;
}

static void tell_of_player(ActorSet *set, const Actor *actor, ActorCallback callback, const Avatar *avatar)
{
    edge_queue(set, actor, (Edge){.type = EDGE_CALLBACK, .callback = callback, .other = player_target(avatar)});
}

/* What the player was in contact with is marked on those actors for the while, so that no list is searched. */
static void sense_contacts(ActorSet *set, Viewer *viewer, const Walked *walked)
{
    SCRATCH(arena);
    Actor **before = ARENA_ARRAY(&arena, Actor *, viewer->contact_count + 1), **last = before;
    for (size_t i = 0; i < viewer->contact_count; i++)
        if ((*last = actor_find(set, viewer->contacts[i].actor)))
            (*last++)->contact = viewer->contacts[i].kinds;
    Buffer contacts = {&arena};
    EACH_ACTOR_AROUND(actor, set, walked->to, ACTOR_MAX_NEAR_TILES + ACTOR_MAX_RADIUS + 1)
    {
        Contact contact = {.kinds = actor_senses_players(actor) ? contact_with(actor, walked) : 0};
        if (!contact.kinds)
            continue;
        if (contact.kinds & ~actor->contact & IS_NEAR)
            tell_of_player(set, actor, ON_NEAR, walked->avatar);
        if (contact.kinds & ~actor->contact & IS_TOUCHING)
            tell_of_player(set, actor, ON_TOUCH, walked->avatar);
        if (actor->contact && contact.kinds & IS_NEAR)
            actor->contact |= SEEN_NOW;
        memcpy(contact.actor, actor->id, ID_SIZE);
        buffer_append(&contacts, &contact, sizeof contact);
    }
    for (Actor **actor = before; actor < last; (*actor++)->contact = 0)
        if (((*actor)->contact & (IS_NEAR | SEEN_NOW)) == IS_NEAR)
            tell_of_player(set, *actor, ON_FAR, walked->avatar);
    free(viewer->contacts);
    viewer->contacts = contacts.size ? memory_copy(contacts.bytes, contacts.size) : NULL;
    viewer->contact_count = contacts.size / sizeof(Contact);
}

/* Calls for each bit that differs: first those that were left, and then those that were entered. */
static void queue_zone_edges(ActorSet *set, const Actor *actor, Edge edge, uint64_t was, uint64_t is)
{
    for (int entered = 0; entered < 2; entered++) {
        edge.callback = entered ? ON_ZONE_ENTERED : ON_ZONE_LEFT;
        for (uint64_t bits = entered ? is & ~was : was & ~is; bits; bits &= bits - 1) {
            edge.zone = __builtin_ctzll(bits);
            edge_queue(set, actor, edge);
        }
    }
}

static void sense_zones(ActorSet *set, const Actor *actor, Edge edge, const Walked *walked, uint64_t *zones)
{
    int strides = (int)(point_distance(walked->from, walked->to) / ZONE_STRIDE) + 1;
    for (int i = 1; i <= strides; i++) {
        Point at = point_between(walked->from, walked->to, (double)i / strides);
        uint64_t is = set->room->kind->zones_at(set->room, at);
        queue_zone_edges(set, actor, edge, *zones, is);
        *zones = is;
    }
}

/* Whether they can have walked straight there from where they were last sensed. */
static bool leads_straight(const Viewer *viewer, const Avatar *avatar, Point to)
{
    return viewer->sensed && viewer->leap == avatar->leap &&
           point_distance(grid_advance(&avatar->room->grid, viewer->at, to, BLOCKS_WALKING), to) == 0;
}

static void sense_way(ActorSet *set, Viewer *viewer, const Avatar *avatar, Point to, int64_t now_ms)
{
    Walked walked = {
        .avatar = avatar, .from = leads_straight(viewer, avatar, to) ? viewer->at : to, .to = to, .now_ms = now_ms};
    viewer->sensed = true;
    viewer->at = to;
    viewer->leap = avatar->leap;
    if (set->room->has_zones)
        sense_zones(set, NULL, (Edge){.type = EDGE_ZONE, .other = player_target(avatar)}, &walked, &viewer->zones);
    /* One who is down is not noticed, and is noticed afresh on getting up. */
    if (avatar_is_down(avatar))
        viewer->contact_count = 0;
    else if (set->sensing || viewer->contact_count)
        sense_contacts(set, viewer, &walked);
}

/* A step looks along one straight line from where a player was to where they are. Reports can come faster than steps,
 * and round a corner there is no such line, so the way so far is looked along first. No pattern of reports then gets a
 * player past a zone or a touch, and on open ground a report costs one look at the tiles between. */
static void sense_up_to_turn(ActorSet *set, Viewer *viewer, const Avatar *avatar, Point to, int64_t now_ms)
{
    if (!leads_straight(viewer, avatar, to))
        sense_way(set, viewer, avatar, avatar->course.from, now_ms);
}

void senses_follow_walk(Host *host, Avatar *avatar, Point to)
{
    ActorSet *set = avatar->room->actors;
    if (set && (set->sensing || set->room->has_zones))
        sense_up_to_turn(set, viewer_of(avatar), avatar, to, clock_steady_ms(&host->clock));
}

bool senses_touching(const Actor *actor, const Avatar *avatar, int64_t now_ms)
{
    return actor_distance(actor, actor_place(actor, now_ms), course_place(&avatar->course, now_ms)) <=
           AVATAR_RADIUS + TOUCH_MARGIN;
}

typedef struct Hit {
    Target target;
    Point at;
    double distance;
} Hit;

static void offer_hit(Hit *hit, const Walked *flown, Point passed, const char *id, bool is_player)
{
    if (point_distance(flown->from, passed) >= hit->distance)
        return;
    *hit = (Hit){.target.is_player = is_player, .at = passed, .distance = point_distance(flown->from, passed)};
    TEXT_STORE(hit->target.id, id);
}

static Hit find_hit(const ActorSet *set, const Actor *shot, const Walked *flown)
{
    const Order *order = &shot->state.order;
    double radius = shot->state.traits.radius;
    Hit hit = {.distance = INFINITY};
    EACH_AVATAR (avatar, set->room) {
        Point at = course_place(&avatar->course, flown->now_ms), passed = nearest_on_line(flown->from, flown->to, at);
        if (order->hits & HITS_PLAYERS && point_distance(at, passed) <= radius + AVATAR_RADIUS &&
            !avatar_is_down(avatar) && !text_equal(avatar->player, order->target.id) &&
            grid_sees(&set->room->grid, passed, at))
            offer_hit(&hit, flown, passed, avatar->player, true);
    }
    if (!(order->hits & HITS_ACTORS))
        return hit;
    EACH_ACTOR_AROUND(actor, set, flown->to, point_distance(flown->from, flown->to) + radius + ACTOR_MAX_SIZE)
    {
        if (!actor->state.health || !actor_is_shown(actor) || actor == shot)
            continue;
        Point at = actor_place(actor, flown->now_ms), passed = nearest_on_line(flown->from, flown->to, at);
        if (actor_distance(actor, at, passed) <= radius && !text_equal(actor->id, order->target.id) &&
            grid_sees(&set->room->grid, passed, at))
            offer_hit(&hit, flown, passed, actor->id, false);
    }
    return hit;
}

/* Its leg ends at its range, or at the wall that was in the way when it was shot. */
static void sense_flight(ActorSet *set, Actor *shot, Walked flown)
{
    Point clear_to = grid_advance(&set->room->grid, flown.from, flown.to, BLOCKS_SIGHT);
    bool ended = flown.now_ms >= shot->state.leg.to_ms || point_distance(clear_to, flown.to) > 0;
    flown.to = clear_to;
    Hit hit = find_hit(set, shot, &flown);
    if (!*hit.target.id && !ended)
        return;
    Edge edge = {.type = EDGE_LANDED, .callback = ON_HIT, .other = hit.target};
    Point at = *hit.target.id ? hit.at : flown.to;
    if (!*hit.target.id)
        edge.callback = point_distance(at, shot->state.order.goal) > 0 ? ON_BLOCKED : ON_ARRIVED;
    if (!edge_queue(set, shot, edge))
        return;
    actor_set_leg(shot, (Leg){.from = at, .to = at, .from_ms = flown.now_ms, .to_ms = flown.now_ms});
    actor_end_order(shot);
}

static void sense_actor(ActorSet *set, Actor *actor, int64_t now_ms)
{
    bool in_zones = set->room->has_zones && (actor_hears(actor, ON_ZONE_ENTERED) || actor_hears(actor, ON_ZONE_LEFT));
    if (!in_zones && actor->state.order.type != ORDER_FLY)
        return;
    Walked walked = {.from = actor_place(actor, set->stepped_ms), .to = actor_place(actor, now_ms), .now_ms = now_ms};
    if (in_zones)
        sense_zones(set, actor, (Edge){.type = EDGE_CALLBACK}, &walked, &actor->zones);
    if (actor->state.order.type == ORDER_FLY)
        sense_flight(set, actor, walked);
}

bool senses_step(ActorSet *set, int64_t now_ms)
{
    /* Backwards, since one that lands leaves the array and the last takes its place. */
    for (size_t i = set->moving.count; i-- > 0;)
        sense_actor(set, set->moving.items[i], now_ms);
    set->stepped_ms = now_ms;
    if (!set->sensing && !set->room->has_zones) {
        /* Or an actor that is spawned later would be touched along a way that nobody has walked since. */
        EACH_AVATAR (avatar, set->room)
            viewer_of(avatar)->sensed = false;
        return false;
    }
    bool walking = false;
    EACH_AVATAR (avatar, set->room) {
        Viewer *viewer = viewer_of(avatar);
        Point at = course_place(&avatar->course, now_ms);
        sense_up_to_turn(set, viewer, avatar, at, now_ms);
        sense_way(set, viewer, avatar, at, now_ms);
        walking |= avatar->course.to_ms > now_ms;
    }
    return walking;
}

void senses_check_timers(ActorSet *set, int64_t game_ms)
{
    if (game_ms < set->next_timer_ms)
        return;
    set->next_timer_ms = INT64_MAX;
    for (Actor *actor = LIST_FIRST(&set->timed); actor; actor = LIST_NEXT(actor, in_timed)) {
        int64_t timer_ms = actor->state.timer_ms ? actor->state.timer_ms : INT64_MAX;
        int64_t ends_ms = actor->state.ends_ms ? actor->state.ends_ms : INT64_MAX;
        set->next_timer_ms = MIN(set->next_timer_ms, MIN(timer_ms, ends_ms));
        if (actor->timer_queued || MIN(timer_ms, ends_ms) > game_ms)
            continue;
        Edge edge = {.type = timer_ms <= ends_ms ? EDGE_TIMER : EDGE_EXPIRED, .callback = ON_TIMER};
        actor->timer_queued = edge_queue(set, actor, edge);
    }
}
