#include "base/clock.h"
#include "net/stream.h"
#include "unit.h"

#include <sys/socket.h>
#include <unistd.h>

enum { OTHER_WORK_MS = 3 };

static double run_slice(Slice *slice, Switchboard *board)
{
    double began_ms = monotonic_fine_ms();
    for (slice_begin(slice, board); slice_has_time(slice);)
        continue;
    return monotonic_fine_ms() - began_ms;
}

/* The loop never runs, so the stream's input waits for ever. A slow machine can only make a slice longer. */
TEST(jobs_that_gave_way_to_input_each_get_as_long_as_the_loop_then_spent_elsewhere)
{
    int ends[2];
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends), 0);
    Loop *loop = loop_new();
    Switchboard *board = switchboard_new(loop);
    Stream *stream = stream_new(board, ends[0], (StreamHandler){NULL});
    assert_int_equal(write(ends[1], "!", 1), 1);
    Slice drawing = {0}, sending = {0};
    run_slice(&drawing, board);
    run_slice(&sending, board);
    for (int pass = 0; pass < 3; pass++) {
        usleep(OTHER_WORK_MS * 1000);
        assert_true(run_slice(&drawing, board) >= OTHER_WORK_MS);
        assert_true(run_slice(&sending, board) >= OTHER_WORK_MS);
    }
    stream_free(stream);
    switchboard_free(board);
    loop_free(loop);
    close(ends[0]);
    close(ends[1]);
}

RUN(CASE(jobs_that_gave_way_to_input_each_get_as_long_as_the_loop_then_spent_elsewhere))
