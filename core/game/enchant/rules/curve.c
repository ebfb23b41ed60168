/* The states are the levels below the goal, and the goal itself, which absorbs.
 *
 * On a steep curve the chance of arriving before starting over is far below a double's precision, so "1 minus the
 * chance of coming back" is zero or negative. Nothing here subtracts: a state's chance of leaving is the sum of its
 * ways out, as in the Grassmann-Taksar-Heyman algorithm, so every result has a small relative error. */
#include "game/enchant/rules/curve.h"

#include <math.h>

enum { MAX_DOUBLINGS = 1020 };

static const double MOST_SCROLLS = 1e300;

typedef struct Matrix {
    int goal;
    double *cells;
} Matrix;

static double *row_of(Matrix matrix, int state)
{
    return matrix.cells + (size_t)state * (size_t)(matrix.goal + 1);
}

static Matrix matrix_new(Arena *arena, int goal)
{
    return (Matrix){goal, ARENA_ARRAY(arena, double, (size_t)(goal + 1) * (size_t)(goal + 1))};
}

static const ClimbLeg *leg_at(const Climb *climb, int level)
{
    for (size_t i = 0; i < climb->leg_count; i++)
        if (level < climb->legs[i].until)
            return &climb->legs[i];
    return NULL;
}

const ClimbLeg *climb_odds(const Climb *climb, int level, Odds *odds)
{
    const ClimbLeg *leg = leg_at(climb, level);
    return leg && scroll_odds(leg->scroll, climb->kind, level, climb->multiplier, odds) ? leg : NULL;
}

/* One attempt from each state. A state that no scroll serves stays where it is. `costs` may be NULL. */
static Matrix one_attempt(Arena *arena, const Climb *climb, int to, ClimbCost *costs)
{
    Matrix steps = matrix_new(arena, to);
    for (int level = 0; level <= to; level++) {
        Odds odds;
        const ClimbLeg *leg = level < to ? climb_odds(climb, level, &odds) : NULL;
        if (!leg) {
            row_of(steps, level)[level] = 1;
            continue;
        }
        double failure = (double)(CERTAIN - odds.chance) / CERTAIN;
        row_of(steps, level)[MIN(odds.on_success, to)] += (double)odds.chance / CERTAIN;
        row_of(steps, level)[MAX(odds.on_failure, 0)] += failure;
        if (costs) {
            costs[level].by_leg[leg - climb->legs] = 1;
            costs[level].items_lost = odds.on_failure == DESTROYED ? failure : 0;
        }
    }
    return steps;
}

/* Marks the states that can follow from `state`, or with `backwards` lead to it. */
static void spread(Matrix steps, int state, bool backwards, bool *marked)
{
    marked[state] = true;
    for (int other = 0; other <= steps.goal; other++)
        if (!marked[other] && (backwards ? row_of(steps, other)[state] : row_of(steps, state)[other]) > 0)
            spread(steps, other, backwards, marked);
}

static Status refuse_stuck(Arena *arena, const Climb *climb, Matrix steps, int state)
{
    bool follows[LEVEL_LIMIT + 1] = {0};
    spread(steps, state, false, follows);
    int top = steps.goal;
    while (!follows[top])
        top--;
    const ClimbLeg *leg = leg_at(climb, top);
    const char *why = "the plan ends below it";
    if (leg && top >= scroll_cap(leg->scroll, climb->kind))
        why = arena_format(arena, "scroll %s stops at +%d", leg->scroll->id, scroll_cap(leg->scroll, climb->kind));
    else if (leg && top < leg->scroll->min_level)
        why = arena_format(arena, "scroll %s needs an item of +%d, and one %s at +%d; plan another scroll below that",
                           leg->scroll->id, leg->scroll->min_level, top == climb->from ? "starts" : "can end up", top);
    else if (leg)
        why = arena_format(arena, "scroll %s has no chance there", leg->scroll->id);
    return refusal_with(arena, "unreachable", "+{to} cannot be reached, because level {level} cannot: {why}",
                        V_MAP({"to", v_int(steps.goal)}, {"level", v_int(top + 1)}, {"why", v_text(why)}));
}

/* Takes `gone` out of the chain: whatever led to it now leads to where it does, and pays what it would have paid. */
static void eliminate(Matrix steps, ClimbCost *costs, const bool *present, int gone)
{
    double *ways = row_of(steps, gone), leaves = 0;
    ways[gone] = 0;
    for (int next = 0; next <= steps.goal; next++)
        leaves += ways[next];
    for (int state = 0; state < steps.goal; state++) {
        double *row = row_of(steps, state);
        if (!present[state] || row[gone] == 0)
            continue;
        double visits = row[gone] / leaves;
        row[gone] = 0;
        for (int next = 0; next <= steps.goal; next++)
            row[next] += visits * ways[next];
        costs[state].items_lost += visits * costs[gone].items_lost;
        for (size_t leg = 0; leg < CLIMB_MAX_LEGS; leg++)
            costs[state].by_leg[leg] += visits * costs[gone].by_leg[leg];
    }
}

Status climb_cost(Arena *arena, const Climb *climb, int to, ClimbCost *cost)
{
    SCRATCH(scratch);
    ClimbCost *costs = ARENA_ARRAY(&scratch, ClimbCost, (size_t)to);
    Matrix steps = one_attempt(&scratch, climb, to, costs);
    bool present[LEVEL_LIMIT + 1] = {0}, arrives[LEVEL_LIMIT + 1] = {0};
    spread(steps, climb->from, false, present);
    spread(steps, to, true, arrives);
    for (int state = to - 1; state >= 0; state--)
        if (present[state] && !arrives[state])
            return refuse_stuck(arena, climb, steps, state);

    for (int state = to - 1; state >= 0; state--) {
        if (state == climb->from || !present[state])
            continue;
        present[state] = false;
        eliminate(steps, costs, present, state);
    }
    double arrival = row_of(steps, climb->from)[to];
    *cost = (ClimbCost){.items_lost = costs[climb->from].items_lost / arrival};
    for (size_t leg = 0; leg < CLIMB_MAX_LEGS; leg++) {
        cost->by_leg[leg] = costs[climb->from].by_leg[leg] / arrival;
        cost->scrolls += cost->by_leg[leg];
    }
    if (!isfinite(cost->scrolls) || cost->scrolls > MOST_SCROLLS)
        return refusal_with(arena, "unreachable", "level {level} cannot be reached: it takes over 1e300 scrolls",
                            V_MAP({"to", v_int(to)}, {"level", v_int(to)}));
    return OK;
}

/* Where those at `places` are after `steps`. The total is held at 1, or its rounding error would double each time. */
static void advance(const double *places, Matrix steps, double *after)
{
    double total = 0;
    memset(after, 0, sizeof(double) * (size_t)(steps.goal + 1));
    for (int state = 0; state <= steps.goal; state++) {
        const double *row = row_of(steps, state);
        for (int next = 0; next <= steps.goal && places[state] > 0; next++)
            after[next] += places[state] * row[next];
    }
    for (int next = 0; next <= steps.goal; next++)
        total += after[next];
    for (int next = 0; next <= steps.goal; next++)
        after[next] /= total;
}

/* Exactly half counts as half, whatever rounding has made of it. */
static bool has_reached(double arrived, double share)
{
    return arrived >= share * (1 - 1e-14);
}

/* Squaring gives the chain after 1, 2, 4... attempts. Each answer is then found one binary digit at a time. */
void climb_percentiles(const Climb *climb, int to, const double *shares, double *scrolls, size_t count)
{
    SCRATCH(scratch);
    Matrix *after = ARENA_ARRAY(&scratch, Matrix, MAX_DOUBLINGS + 1);
    after[0] = one_attempt(&scratch, climb, to, NULL);
    int top = 0;
    for (size_t i = 0; i < count; i++) {
        for (; top < MAX_DOUBLINGS && !has_reached(row_of(after[top], climb->from)[to], shares[i]); top++) {
            after[top + 1] = matrix_new(&scratch, to);
            for (int state = 0; state <= to; state++)
                advance(row_of(after[top], state), after[top], row_of(after[top + 1], state));
        }
        double places[LEVEL_LIMIT + 1] = {0}, later[LEVEL_LIMIT + 1] = {0};
        places[climb->from] = 1;
        scrolls[i] = 1;
        for (int digit = top - 1; digit >= 0; digit--) {
            advance(places, after[digit], later);
            if (has_reached(later[to], shares[i]))
                continue;
            memcpy(places, later, sizeof places);
            scrolls[i] += ldexp(1, digit);
        }
    }
}
