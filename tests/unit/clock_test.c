#include "base/rng.h"
#include "kernel/time/window.h"
#include "unit.h"

#define MONDAY_MS (20458 * DAY_MS)
#define YEAR_MS (365 * DAY_MS)

/* A machine whose system clock is wrong by `error_ms`, and a game on it. */
typedef struct Machine {
    Clock clock;
    int64_t true_ms, uptime_ms, error_ms;
} Machine;

/* Time passes, and then the server looks at the clock as its loop does. */
static int64_t pass(Machine *machine, int64_t ms)
{
    machine->true_ms += ms;
    machine->uptime_ms += ms;
    clock_observe(&machine->clock, machine->true_ms + machine->error_ms, machine->uptime_ms);
    if (clock_step_wait_ms(&machine->clock) == 0)
        clock_adopt_step(&machine->clock);
    return machine->clock.now_ms;
}

static int64_t lead_after(Machine *machine, int64_t ms)
{
    pass(machine, ms);
    return machine->clock.now_ms - machine->true_ms;
}

static Machine started_at(int64_t true_ms)
{
    Machine machine = {.true_ms = true_ms, .uptime_ms = HOUR_MS};
    pass(&machine, 0);
    return machine;
}

static void set_clock_for_good(Machine *machine, int64_t error_ms)
{
    machine->error_ms = error_ms;
    pass(machine, 0);
    pass(machine, 3 * MINUTE_MS);
}

static void restart(Machine *machine, int64_t down_ms, bool reboot)
{
    Clock *clock = &machine->clock;
    *clock = (Clock){
        .now_ms = clock->now_ms, .calendar = clock->calendar, .last_origin_ms = clock->now_ms - clock->read_at_ms};
    machine->true_ms += down_ms;
    machine->uptime_ms = reboot ? 20 * SECOND_MS : machine->uptime_ms + down_ms;
    pass(machine, 0);
}

static Span today(const Machine *machine)
{
    return window_on_calendar(&machine->clock.calendar, EACH_DAY, machine->clock.now_ms);
}

TEST(a_step_that_is_soon_taken_back_changes_nothing)
{
    const int64_t errors_ms[] = {YEAR_MS, -YEAR_MS, HOUR_MS, -2 * DAY_MS, 5 * SECOND_MS};
    for (size_t i = 0; i < COUNT_OF(errors_ms); i++) {
        Machine machine = started_at(MONDAY_MS);
        machine.error_ms = errors_ms[i];
        for (int second = 0; second < 50; second++)
            assert_int_equal(lead_after(&machine, SECOND_MS), 0);
        machine.error_ms = 0;
        assert_int_equal(lead_after(&machine, SECOND_MS), 0);
        assert_int_equal(machine.clock.steps_ignored, 1);
        assert_int_equal(machine.clock.calendar.count, 0);
    }
}

TEST(time_off_is_caught_up_at_once_if_the_uptime_confirms_it_and_otherwise_once_it_has_held)
{
    Machine machine = started_at(MONDAY_MS);
    restart(&machine, 30 * DAY_MS, false);
    assert_int_equal(machine.clock.now_ms, machine.true_ms);
    restart(&machine, 30 * DAY_MS, true);
    assert_int_equal(lead_after(&machine, 3 * MINUTE_MS - 1), -30 * DAY_MS);
    assert_int_equal(lead_after(&machine, 1), 0);
}

TEST(a_machine_with_no_battery_runs_on_until_its_clock_is_set)
{
    Machine machine = started_at(MONDAY_MS);
    machine.error_ms = -MONDAY_MS;
    restart(&machine, DAY_MS, true);
    assert_int_equal(pass(&machine, HOUR_MS), MONDAY_MS + HOUR_MS);
    set_clock_for_good(&machine, 0);
    assert_int_equal(machine.clock.now_ms, machine.true_ms);
    assert_int_equal(machine.clock.calendar.count, 0);
}

TEST(a_small_step_back_is_given_back_gently)
{
    Machine machine = started_at(MONDAY_MS);
    machine.error_ms = -5 * SECOND_MS;
    assert_int_equal(pass(&machine, 100 * SECOND_MS), MONDAY_MS + 99 * SECOND_MS);
    assert_int_equal(lead_after(&machine, HOUR_MS), -5 * SECOND_MS);
}

TEST(a_clock_that_was_set_back_and_is_then_put_right_skips_nothing)
{
    Machine machine = started_at(MONDAY_MS + HOUR_MS);
    set_clock_for_good(&machine, -2 * DAY_MS - HOUR_MS / 2);
    set_clock_for_good(&machine, 0);
    assert_int_equal(machine.clock.now_ms, machine.true_ms);
    assert_int_equal(clock_utc_ms(&machine.clock), machine.true_ms);
    assert_int_equal(today(&machine).from_ms, MONDAY_MS);
}

TEST(the_day_that_a_fast_clock_began_early_lasts_until_its_real_end)
{
    Machine machine = started_at(MONDAY_MS + 20 * HOUR_MS);
    set_clock_for_good(&machine, 8 * HOUR_MS);
    assert_int_equal(today(&machine).from_ms, MONDAY_MS + DAY_MS);
    set_clock_for_good(&machine, 0);
    assert_int_equal(today(&machine).from_ms, MONDAY_MS + DAY_MS);
    assert_int_equal(today(&machine).to_ms - machine.clock.now_ms, MONDAY_MS + 2 * DAY_MS - machine.true_ms);
}

TEST(each_day_has_a_number_of_its_own_after_a_step_of_nearly_whole_days)
{
    const int64_t short_by_ms[] = {-30 * SECOND_MS, 0, 1, 30 * SECOND_MS, MINUTE_MS, MINUTE_MS + 1};
    for (size_t i = 0; i < COUNT_OF(short_by_ms); i++) {
        Machine machine = started_at(MONDAY_MS + HOUR_MS);
        set_clock_for_good(&machine, -2 * DAY_MS + short_by_ms[i]);
        Span first = today(&machine);
        pass(&machine, first.to_ms - machine.clock.now_ms);
        assert_int_equal(today(&machine).from_ms / DAY_MS, first.from_ms / DAY_MS + 1);
    }
}

static void check_days(Machine *machine, Span *day, int hours)
{
    for (int hour = 0; hour < hours; hour++) {
        int64_t before_ms = machine->clock.now_ms;
        assert_int_equal(pass(machine, HOUR_MS) - before_ms, HOUR_MS);
        Span now = today(machine);
        assert_in_range(machine->clock.now_ms, now.from_ms, now.to_ms - 1);
        assert_true(now.from_ms == day->from_ms || now.from_ms >= day->from_ms + DAY_MS - MINUTE_MS);
        assert_int_equal((clock_utc_ms(&machine->clock) + now.to_ms - machine->clock.now_ms) % DAY_MS, 0);
        *day = now;
    }
}

TEST(after_any_corrections_the_game_runs_at_full_speed_and_no_day_comes_early)
{
    for (uint64_t seed = 1; seed <= 300; seed++) {
        Rng rng = {seed};
        Machine machine = started_at(MONDAY_MS + YEAR_MS + (int64_t)rng_below(&rng, 86400) * SECOND_MS);
        Span day = today(&machine);
        for (int step = 0; step < 8; step++) {
            int64_t size_ms = (int64_t)rng_below(&rng, rng_below(&rng, 2) ? 30 : 9000) * HOUR_MS;
            int64_t before_ms = machine.clock.now_ms;
            set_clock_for_good(&machine, rng_below(&rng, 2) ? size_ms : -size_ms);
            assert_true(machine.clock.now_ms >= before_ms);
            assert_int_equal(clock_utc_ms(&machine.clock), machine.true_ms + machine.error_ms);
            check_days(&machine, &day, (int)rng_below(&rng, 60));
        }
    }
}

RUN(CASE(a_step_that_is_soon_taken_back_changes_nothing),
    CASE(time_off_is_caught_up_at_once_if_the_uptime_confirms_it_and_otherwise_once_it_has_held),
    CASE(a_machine_with_no_battery_runs_on_until_its_clock_is_set), CASE(a_small_step_back_is_given_back_gently),
    CASE(a_clock_that_was_set_back_and_is_then_put_right_skips_nothing),
    CASE(the_day_that_a_fast_clock_began_early_lasts_until_its_real_end),
    CASE(each_day_has_a_number_of_its_own_after_a_step_of_nearly_whole_days),
    CASE(after_any_corrections_the_game_runs_at_full_speed_and_no_day_comes_early))
