#include "game/colony/sim/guests.h"

#include "base/text.h"
#include "game/colony/sim/jobs.h"
#include "game/colony/sim/people.h"
#include "game/colony/sim/quests.h"
#include "game/colony/sim/stock.h"

const Building *guests_inn(const Colony *colony)
{
    EACH_BUILDING (const Building, building, colony)
        if (kind_of(colony, building)->welcomes)
            return building;
    return NULL;
}

const Guest *guests_find(const Colony *colony, int64_t id)
{
    EACH_GUEST (const Guest, guest, colony)
        if (guest->id == id)
            return guest;
    return NULL;
}

bool guest_awaits(const Guest *guest, const char *custom_type)
{
    return !guest->ready && text_equal(guest->quest.custom_type, custom_type);
}

static Guest *free_seat(Colony *colony)
{
    for (Guest *guest = colony->guests; guest < colony->guests + MAX_GUESTS; guest++)
        if (!guest->id)
            return guest;
    return NULL;
}

static void tell_of(Colony *colony, NewsType type, const Guest *guest)
{
    colony_report(colony, (News){type, (int32_t)(guest - colony->guests), .person = guest->id});
}

static bool has_got_their_wish(const Colony *colony, const Guest *guest)
{
    return !guest->ready && quest_progress(colony, &guest->quest) >= guest->quest.amount;
}

/* Of those who are ready, the one who came first, if there is a bed. */
static Guest *next_to_move_in(Colony *colony)
{
    Guest *first = NULL;
    EACH_GUEST (Guest, guest, colony)
        if (guest->ready && (!first || guest->id < first->id))
            first = guest;
    return first && people_have_a_free_bed(colony) ? first : NULL;
}

/* One moving in may be the crowd that another was waiting for. */
static void settle(Colony *colony)
{
    for (;;) {
        EACH_GUEST (Guest, guest, colony) {
            if (!has_got_their_wish(colony, guest))
                continue;
            guest->ready = true;
            tell_of(colony, NEWS_QUEST_DONE, guest);
        }
        Guest *guest = next_to_move_in(colony);
        if (!guest)
            return;
        people_move_in(colony, guest->id, guest->nature, &guest->person);
        guest->id = 0;
        jobs_share_out(colony);
    }
}

/* They leave behind what they had been handed. */
static void see_off(Colony *colony)
{
    EACH_GUEST (Guest, guest, colony) {
        if (guest->ready || guest->leaves_at > colony->tick)
            continue;
        if (guest->quest.type == QUEST_DELIVER)
            stock_put_back(colony, (Load){guest->quest.target, guest->quest.tally});
        tell_of(colony, NEWS_GUEST_LEFT, guest);
        guest->id = 0;
    }
}

static void plan_knock(Colony *colony, int64_t soonest, int64_t latest)
{
    colony->knock_at =
        colony->tick + MAX(soonest + (int64_t)rng_below(&colony->rng, (uint64_t)(latest - soonest + 1)), 1);
}

/* A knock that has been planned stands, so pulling the tavern down and building it again brings nobody sooner. */
static void knock(Colony *colony)
{
    const Rules *rules = colony->rules;
    if (colony->knock_at > colony->tick)
        return;
    if (!guests_inn(colony)) {
        colony->knock_at = 0;
    } else if (!colony->knock_at) {
        plan_knock(colony, rules->first_visit_ticks / 3, rules->first_visit_ticks * 5 / 6);
    } else {
        int64_t early_gap =
            MAX(rules->early_visits_ticks - rules->first_visit_ticks, 0) / MAX(rules->early_visits - 1, 1);
        if (++colony->knocks < rules->early_visits)
            plan_knock(colony, early_gap * 2 / 3, early_gap);
        else
            plan_knock(colony, rules->visit_soonest_ticks, MAX(rules->visit_latest_ticks, rules->visit_soonest_ticks));
        if (free_seat(colony))
            colony_report(colony, (News){NEWS_KNOCK});
    }
}

void guests_review(Colony *colony)
{
    settle(colony);
    see_off(colony);
    knock(colony);
}

int64_t guests_watch(Colony *colony)
{
    int64_t due = colony->knock_at ? colony->knock_at : INT64_MAX;
    for (int32_t i = 0; i < MAX_RESOURCES; i++)
        colony->resources[i].wanted = INT32_MAX;
    EACH_GUEST (const Guest, guest, colony) {
        if (guest->ready)
            continue;
        due = MIN(due, has_got_their_wish(colony, guest) ? 0 : guest->leaves_at);
        if (guest->quest.type == QUEST_STOCKPILE)
            colony->resources[guest->quest.target].wanted =
                MIN(colony->resources[guest->quest.target].wanted, guest->quest.amount);
    }
    return next_to_move_in(colony) ? 0 : due;
}

void guests_hear_of_raid(Colony *colony, bool won)
{
    EACH_GUEST (Guest, guest, colony) {
        if (guest->quest.type != QUEST_RAID || guest->ready)
            continue;
        guest->quest.tally = won;
        guest->leaves_at = colony->tick;
    }
}

Status guests_visit(Arena *arena, Colony *colony, Value input)
{
    Guest *guest = free_seat(colony);
    Quest quest = quest_read(colony, value_get(input, "quest"));
    Range range = quest_range(colony, &quest);
    if (!guest)
        return refusal(arena, "tavern_full", "There is no room for another visitor.");
    if (quest.amount < range.least || quest.amount > range.most)
        return refusal(arena, "bad_quest", "The colony has done that already, or cannot do it in time.");
    quest_begin(colony, &quest);
    *guest = (Guest){.id = (int32_t)++colony->newcomers,
                     .came_at = colony->tick,
                     .leaves_at = colony->tick + colony->rules->visit_wait_ticks,
                     .quest = quest,
                     .nature = people_nature(colony, input),
                     .person = people_person(input)};
    tell_of(colony, NEWS_GUEST_CAME, guest);
    return OK;
}

Status guests_deliver(Arena *arena, Colony *colony, Value input)
{
    Guest *guest = (Guest *)guests_find(colony, value_int(input, "visitor"));
    if (!guest)
        return refusal(arena, "no_such_visitor", "That visitor is no longer waiting.");
    Quest *quest = &guest->quest;
    if (quest->type != QUEST_DELIVER || guest->ready)
        return refusal(arena, "nothing_wanted", "They do not want anything handed over.");
    int32_t wanted = quest->amount - quest->tally, stock = colony->resources[quest->target].stock;
    int32_t amount = stock ? MIN(wanted, stock) : wanted;
    TRY(stock_add(arena, colony, quest->target, -amount));
    quest->tally += amount;
    return OK;
}

Status guests_progress(Arena *arena, Colony *colony, Value input)
{
    EACH_GUEST (Guest, guest, colony)
        if (guest_awaits(guest, value_text(input, "quest")))
            guest->quest.tally = (int32_t)MIN(guest->quest.tally + value_int(input, "amount"), guest->quest.amount);
    return OK;
}
