#include "features/actors/motion.h"

#include "features/actors/edges.h"
#include "features/actors/targets.h"
#include "features/world/steps.h"

enum {
    /* One that follows or flees sets a new course at most this often, which bounds what clients are sent. */
    THINK_MS = 500,
    /* A goal within this many tiles is first tried in a straight line, and a path is cut short within as many. */
    SHORT_CUT_TILES = 24,
    WANDER_TRIES = 6,
    FLEE_WAYS = 12,
};

/* A wider actor still fits through a gap of one tile. */
static const double MAX_CLEARANCE = 0.3;
/* Each actor passes a turn a little off its middle, so that a crowd does not walk in one line. */
static const double MAX_OFFSET = 0.15;
static const double FLEE_TILES = 4;

typedef struct Mover {
    ActorSet *set;
    const Grid *grid;
    Actor *actor;
    Point at;
    int64_t now_ms;
    int64_t start_ms; /* of the next leg. One that ended between two steps is followed without a pause */
    int *work;
} Mover;

typedef enum Headway { ON_THE_WAY, THERE, NO_WAY } Headway;

/* From -1 to 1, and always the same for one actor. */
static double quirk(const Actor *actor, uint32_t salt)
{
    return (double)((actor->number * 2654435761U * salt) >> 16) / 32768 - 1;
}

static double random_fraction(ActorSet *set)
{
    return (double)(rng_next(&set->rng) >> 11) / 0x1p53;
}

static Point point_towards(Point from, double angle, double distance)
{
    return (Point){from.x + cos(angle) * distance, from.y + sin(angle) * distance};
}

static bool can_walk(const Mover *mover, Point to)
{
    return grid_is_walkable(mover->grid, mover->at, to, fmin(mover->actor->state.traits.radius, MAX_CLEARANCE));
}

static bool is_walking(const Mover *mover)
{
    return mover->actor->state.leg.to_ms > mover->now_ms;
}

static Headway walk(const Mover *mover, Point to)
{
    double ms = point_distance(mover->at, to) / mover->actor->state.traits.speed * 1000;
    actor_set_leg(
        mover->actor,
        (Leg){.from = mover->at, .to = to, .from_ms = mover->start_ms, .to_ms = mover->start_ms + llround(ms)});
    mover->actor->state.progress.revision = mover->grid->revision;
    return ON_THE_WAY;
}

static void halt(const Mover *mover)
{
    if (is_walking(mover))
        walk(mover, mover->at);
}

static void tell(const Mover *mover, ActorCallback callback)
{
    edge_queue(mover->set, mover->actor, (Edge){.type = EDGE_CALLBACK, .callback = callback});
}

static void finish(const Mover *mover, ActorCallback callback)
{
    halt(mover);
    mover->actor->unsaved = true;
    actor_end_order(mover->actor);
    tell(mover, callback);
}

static Point turn_point(const Mover *mover, int index)
{
    const Progress *progress = &mover->actor->state.progress;
    Point centre = tile_centre(progress->path.turns[index].x, progress->path.turns[index].y);
    return (Point){centre.x + quirk(mover->actor, 1) * MAX_OFFSET, centre.y + quirk(mover->actor, 3) * MAX_OFFSET};
}

/* Walks to the furthest of the next turns that it can reach in a straight line. */
static bool take_short_cut(const Mover *mover)
{
    Path *path = &mover->actor->state.progress.path;
    int reached = path->next;
    while (reached < path->count && can_walk(mover, turn_point(mover, reached)) &&
           (reached == path->next || point_distance(mover->at, turn_point(mover, reached)) <= SHORT_CUT_TILES))
        reached++;
    if (reached == path->next)
        return false;
    path->next = (uint8_t)reached;
    walk(mover, turn_point(mover, reached - 1));
    return true;
}

static bool share_tile(Point a, Point b)
{
    return floor(a.x) == floor(b.x) && floor(a.y) == floor(b.y);
}

static bool goes_straight(const Mover *mover, Point to)
{
    return share_tile(mover->at, to) || (point_distance(mover->at, to) <= SHORT_CUT_TILES && can_walk(mover, to));
}

static Headway find_way(const Mover *mover)
{
    Progress *progress = &mover->actor->state.progress;
    PathRequest request = {
        .grid = mover->grid, .from = mover->at, .to = progress->aim, .now_ms = mover->now_ms, .work = mover->work};
    PathResult result = path_find(actors_of(mover->set->host)->pathfinder, request, &progress->path);
    progress->searching = result == PATH_LATER;
    progress->path_revision = mover->grid->revision;
    if (result != PATH_FOUND)
        return result == PATH_NONE ? NO_WAY : ON_THE_WAY;
    /* A path starts in the middle of a tile, and from the side of one its first leg may be barred. */
    if (!take_short_cut(mover))
        walk(mover, tile_centre((int)mover->at.x, (int)mover->at.y));
    return ON_THE_WAY;
}

/* Sets the next leg towards its aim, from where it is. */
static Headway advance(const Mover *mover)
{
    Progress *progress = &mover->actor->state.progress;
    progress->searching = false;
    if (point_distance(mover->at, progress->aim) == 0)
        return THERE;
    if (!grid_is_open(mover->grid, progress->aim))
        return NO_WAY;
    if (!grid_is_open(mover->grid, mover->at)) {
        Point way_out = grid_open_nearby(mover->grid, mover->at);
        return grid_is_open(mover->grid, way_out) ? walk(mover, way_out) : NO_WAY;
    }
    if (goes_straight(mover, progress->aim))
        return walk(mover, progress->aim);
    if (progress->path_revision == mover->grid->revision && take_short_cut(mover))
        return ON_THE_WAY;
    return find_way(mover);
}

static Headway set_out(const Mover *mover, Point aim)
{
    Progress *progress = &mover->actor->state.progress;
    progress->aim = aim;
    progress->has_aim = true;
    progress->path = (Path){0};
    return advance(mover);
}

/* Keeps it going towards its aim. Clients hear of a leg up to a step late, so it turns a corner early where it can. */
static Headway keep_going(const Mover *mover)
{
    ActorState *state = &mover->actor->state;
    Progress *progress = &state->progress;
    if (is_walking(mover) && progress->revision != mover->grid->revision) {
        progress->revision = mover->grid->revision;
        if (point_distance(grid_advance(mover->grid, mover->at, state->leg.to, BLOCKS_WALKING), state->leg.to) > 0)
            halt(mover);
    }
    if (!is_walking(mover) || progress->searching)
        return advance(mover);
    bool is_last_leg = point_distance(state->leg.to, progress->aim) == 0;
    if (state->leg.to_ms - mover->now_ms > STEP_MS || is_last_leg || !grid_is_open(mover->grid, mover->at))
        return ON_THE_WAY;
    if (goes_straight(mover, progress->aim) && grid_is_open(mover->grid, progress->aim))
        return walk(mover, progress->aim);
    if (progress->path_revision == mover->grid->revision)
        take_short_cut(mover);
    return ON_THE_WAY;
}

static void step_go(const Mover *mover)
{
    ActorState *state = &mover->actor->state;
    Headway headway = state->progress.has_aim ? keep_going(mover) : set_out(mover, state->order.goal);
    if (headway != ON_THE_WAY)
        finish(mover, headway == THERE ? ON_ARRIVED : ON_BLOCKED);
}

static void step_patrol(const Mover *mover)
{
    ActorState *state = &mover->actor->state;
    if (mover->now_ms < state->progress.think_ms)
        return;
    Headway headway = state->progress.has_aim ? keep_going(mover) : set_out(mover, state->order.goal);
    if (headway == NO_WAY)
        finish(mover, ON_BLOCKED);
    if (headway != THERE)
        return;
    SCRATCH(arena);
    Value route = actor_detail(&arena, mover->actor, DETAIL_ROUTE);
    state->order.stop = (state->order.stop + 1) % (int)MAX(route.count, 1);
    Value stop = value_at(route, (size_t)state->order.stop);
    state->order.goal = (Point){value_number(stop, "x"), value_number(stop, "y")};
    state->progress = (Progress){.think_ms = mover->now_ms + state->order.pause_ms};
    tell(mover, ON_ARRIVED);
    if (!state->order.pause_ms && set_out(mover, state->order.goal) == NO_WAY)
        finish(mover, ON_BLOCKED);
}

static void step_wander(const Mover *mover)
{
    ActorState *state = &mover->actor->state;
    if (state->progress.has_aim && keep_going(mover) != ON_THE_WAY) {
        halt(mover);
        double pause_ms = (double)state->order.pause_ms * (0.5 + random_fraction(mover->set));
        state->progress = (Progress){.think_ms = mover->now_ms + (int64_t)pause_ms};
    }
    if (state->progress.has_aim || mover->now_ms < state->progress.think_ms)
        return;
    bool has_strayed = point_distance(mover->at, state->order.goal) > state->order.distance;
    for (int tries = 0; tries < WANDER_TRIES; tries++) {
        Point to = point_towards(state->order.goal, random_fraction(mover->set) * 2 * M_PI,
                                 sqrt(random_fraction(mover->set)) * state->order.distance);
        bool needs_path = has_strayed || !grid_is_open(mover->grid, mover->at);
        if (grid_is_open(mover->grid, to) && (needs_path || can_walk(mover, to)) && set_out(mover, to) != NO_WAY)
            return;
    }
    state->progress = (Progress){.think_ms = mover->now_ms + MAX(state->order.pause_ms, THINK_MS)};
}

/* Stops, and says so unless it has already. */
static void hold(const Mover *mover, ActorCallback callback, bool *told)
{
    halt(mover);
    mover->actor->state.progress.has_aim = false;
    if (!*told)
        tell(mover, callback);
    *told = true;
}

/* Each follower makes for a spot of its own on a ring round the target, so that they surround it. */
static Point spot_beside(const Mover *mover, Point target)
{
    if (point_distance(mover->at, target) > SHORT_CUT_TILES)
        return target;
    double angle = atan2(mover->at.y - target.y, mover->at.x - target.x) + quirk(mover->actor, 7) * 0.9;
    Point spot = point_towards(target, angle, mover->actor->state.order.distance * 0.9);
    return grid_is_open(mover->grid, spot) && grid_sees(mover->grid, spot, target) && can_walk(mover, spot) ? spot
                                                                                                            : target;
}

static bool is_beside(const Mover *mover, Point target, double slack)
{
    return point_distance(mover->at, target) <= mover->actor->state.order.distance + slack &&
           grid_sees(mover->grid, mover->at, target);
}

/* It aims at where the target will be by the time that it next looks. */
static Headway chase(const Mover *mover, Point target)
{
    ActorState *state = &mover->actor->state;
    Progress *progress = &state->progress;
    Point ahead = target;
    target_place(mover->set, &state->order.target, mover->now_ms + THINK_MS, &ahead);
    double allowed_drift = fmax(0.5, point_distance(mover->at, target) / 4);
    if (progress->has_aim && point_distance(state->order.goal, ahead) < allowed_drift)
        return keep_going(mover);
    state->order.goal = ahead;
    return set_out(mover, spot_beside(mover, grid_open_nearby(mover->grid, ahead)));
}

static void step_follow(const Mover *mover)
{
    Progress *progress = &mover->actor->state.progress;
    bool thinks = mover->now_ms >= progress->think_ms && !progress->searching;
    Headway headway = !thinks && progress->has_aim ? keep_going(mover) : ON_THE_WAY;
    if (!thinks && headway == ON_THE_WAY)
        return;
    Point target;
    if (!target_place(mover->set, &mover->actor->state.order.target, mover->now_ms, &target)) {
        finish(mover, ON_BLOCKED);
        return;
    }
    if (thinks)
        progress->think_ms = mover->now_ms + THINK_MS;
    if (is_beside(mover, target, progress->told_arrived ? 0.25 : 0.01)) {
        hold(mover, ON_ARRIVED, &progress->told_arrived);
        return;
    }
    progress->told_arrived = false;
    if (thinks)
        headway = chase(mover, target);
    /* What it aimed at may only have been covered, and the target still be within reach. */
    if (headway == NO_WAY && grid_is_open(mover->grid, progress->aim))
        finish(mover, ON_BLOCKED);
    else if (headway != ON_THE_WAY)
        progress->has_aim = false;
}

static void step_flee(const Mover *mover)
{
    ActorState *state = &mover->actor->state;
    Progress *progress = &state->progress;
    if (progress->has_aim && keep_going(mover) != ON_THE_WAY)
        progress->has_aim = false;
    if (mover->now_ms < progress->think_ms)
        return;
    progress->think_ms = mover->now_ms + THINK_MS;
    Point threat, best = mover->at;
    if (!target_place(mover->set, &state->order.target, mover->now_ms, &threat)) {
        finish(mover, ON_ARRIVED);
        return;
    }
    if (point_distance(mover->at, threat) >= state->order.distance) {
        hold(mover, ON_ARRIVED, &progress->told_arrived);
        return;
    }
    progress->told_arrived = false;
    double away = atan2(mover->at.y - threat.y, mover->at.x - threat.x);
    for (int way = 0; way < 2 * FLEE_WAYS; way++) {
        Point to = point_towards(mover->at, away + way * 2 * M_PI / FLEE_WAYS, way < FLEE_WAYS ? FLEE_TILES : 1);
        if (point_distance(to, threat) > point_distance(best, threat) + 0.1 && can_walk(mover, to))
            best = to;
    }
    if (point_distance(best, mover->at) == 0) {
        hold(mover, ON_BLOCKED, &progress->told_blocked);
        return;
    }
    progress->told_blocked = false;
    set_out(mover, best);
}

static void step_actor(ActorSet *set, Actor *actor, int64_t now_ms, int *work)
{
    const ActorState *state = &actor->state;
    bool just_ended = state->progress.has_aim && state->leg.to_ms <= now_ms && state->leg.to_ms > now_ms - 2 * STEP_MS;
    Mover mover = {.set = set,
                   .grid = &set->room->grid,
                   .actor = actor,
                   .at = actor_place(actor, now_ms),
                   .now_ms = now_ms,
                   .start_ms = just_ended ? state->leg.to_ms : now_ms,
                   .work = work};
    actor_keep_in_cell(actor, mover.at);
    static void (*const STEPS[])(const Mover *) = {
        [ORDER_GO] = step_go,         [ORDER_FOLLOW] = step_follow, [ORDER_FLEE] = step_flee,
        [ORDER_WANDER] = step_wander, [ORDER_PATROL] = step_patrol, [ORDER_FLY] = NULL};
    if (STEPS[state->order.type])
        STEPS[state->order.type](&mover);
}

/* It starts with whoever was left waiting for a path, so that everyone's turn comes. One whose order ends leaves the
 * array, so it works from a copy. */
void motion_step(ActorSet *set, int64_t now_ms)
{
    if (!set->moving.count)
        return;
    int work = PATH_WORK_PER_STEP;
    size_t first = MIN(set->first_to_plan, set->moving.count), count = set->moving.count;
    Actor **order = memory_copy(set->moving.items, count * sizeof(Actor *));
    set->first_to_plan = 0;
    bool starved = false;
    for (size_t i = 0; i < count; i++) {
        Actor *actor = order[(first + i) % count];
        step_actor(set, actor, now_ms, &work);
        if (!starved && actor->moving_at && actor->state.progress.searching) {
            starved = true;
            set->first_to_plan = actor->moving_at - 1;
        }
    }
    free(order);
}
