/* Named pipes, as a trace that is slow or that breaks, and as a file that cannot be replayed. */
#include "replay/game.h"
#include "support/files.h"

#include <amc/physics.h>

#include <fcntl.h>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

static void add_physics(void *user) {
    (void)user;
    amc_physics_add(NULL);
}

typedef struct drain {
    int pipe;
    size_t bytes;
} drain;

static void *read_to_the_end(void *argument) {
    drain *reader = argument;
    char buffer[4096];
    fcntl(reader->pipe, F_SETFL, 0);
    for (ssize_t got; (got = read(reader->pipe, buffer, sizeof buffer)) > 0;)
        reader->bytes += (size_t)got;
    return NULL;
}

/* Opens an Application whose trace goes into a pipe, and returns the end to read. */
static int trace_into_a_pipe(const char *name) {
    const char *path = scratch_path(name);
    assert_int_equal(mkfifo(path, 0600), 0);
    int pipe = open(path, O_RDONLY | O_NONBLOCK);
    assert_true(amc_open(&(amc_app_desc){.initialize = add_physics, .settings.trace = path}));
    return pipe;
}

static void ticks_go_on_while_the_file_takes_nothing(void **state) {
    (void)state;
    drain reader = {trace_into_a_pipe("stalled")};
    int capacity = fcntl(reader.pipe, F_GETPIPE_SZ);
    run_frames(1000);
    assert_int_equal(amc_app_status().ticks, 999);

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, read_to_the_end, &reader), 0);
    assert_int_equal(amc_close(), 0);
    pthread_join(thread, NULL);
    close(reader.pipe);
    assert_true(reader.bytes > 10 * (size_t)capacity);
}

static void a_file_that_fails_midway_fails_the_run_at_its_end(void **state) {
    (void)state;
    close(trace_into_a_pipe("broken"));
    run_frames(100);
    assert_refused(amc_close() != 1, "cannot write the trace");
}

static void a_pipe_is_refused_as_a_recording(void **state) {
    (void)state;
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    game replay = {{.replay = scratch_path("pipe"), .single_thread = true}};
    assert_refused(game_run(&replay) != 1, "not a regular file");
    assert_int_equal(replay.result.main_digest, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(ticks_go_on_while_the_file_takes_nothing),
        app_test(a_file_that_fails_midway_fails_the_run_at_its_end),
        app_test(a_pipe_is_refused_as_a_recording),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
