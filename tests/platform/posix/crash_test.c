/* Runs that end badly, each in a process of its own, and what their recordings still give. */
#include "posix.h"

#include "replay/game.h"

#include <signal.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define RECORDING scratch_path("run.amcr")

/* Shared with the children: the digest of the side that died, as it died. */
static uint64_t *last_digest;
static int fatal_signal;

static void die_in_frame_40(game *self) {
    if (amc_app_status().frames != 40) return;
    *last_digest = self->result.main_digest;
    raise(fatal_signal);
}

static void die_in_tick_40(game *self, uint64_t tick) {
    if (tick != 40) return;
    *last_digest = self->result.tick_digest;
    raise(fatal_signal);
}

static uint64_t digest_at_death(game doomed) {
    *last_digest = 0;
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        /* No core dump, and none of cmocka's handlers or a sanitizer's. */
        prctl(PR_SET_DUMPABLE, 0);
        signal(fatal_signal, SIG_DFL);
        _exit(game_run(&doomed));
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_true(WIFSIGNALED(status));
    assert_int_equal(WTERMSIG(status), fatal_signal);
    return *last_digest;
}

static void assert_death_replays(game doomed) {
    doomed.system_clock = true;
    for (unsigned modes = 0; modes < 8; modes++) {
        doomed.luck = modes;
        doomed.settings = (amc_settings){.record = RECORDING,
                                         .clock = modes & 1 ? AMC_CLOCK_REAL : AMC_CLOCK_LOCKSTEP,
                                         .single_thread = modes & 2,
                                         .hz = 2000,
                                         .fps = 700,
                                         .stall_ms = 1};
        uint64_t recorded = digest_at_death(doomed);

        doomed.luck = 999;
        doomed.settings = (amc_settings){.replay = RECORDING, .single_thread = modes & 4};
        assert_int_equal(digest_at_death(doomed), recorded);
    }
}

static void a_crash_in_a_frame_happens_again(void **state) {
    (void)state;
    fatal_signal = SIGSEGV;
    assert_death_replays((game){.on_update = die_in_frame_40});
}

static void a_crash_in_a_tick_happens_again(void **state) {
    (void)state;
    fatal_signal = SIGABRT;
    assert_death_replays((game){.on_tick = die_in_tick_40});

    game mended = {{.replay = RECORDING}};
    assert_int_equal(game_run(&mended), 0);
    assert_int_equal(mended.result.status.ticks, 40);
    assert_contains(log_last_remark(), "did not crash");
}

static game own_loop;
static atomic_bool is_dying;

static void die(amc_tick *tick) {
    (void)tick;
    is_dying = true;
    raise(SIGABRT);
}

/* The tick takes the latest commit, and has begun to crash by the time of the snapshot. */
static void crash_before_a_snapshot(void) {
    prctl(PR_SET_DUMPABLE, 0);
    amc_app_desc desc = game_desc(&own_loop);
    assert_true(amc_open(&desc));
    amc_manager_add(&(amc_manager_desc){.refresh = die});
    amc_frame();
    while (own_loop.settings.record && !is_dying) usleep(1000);
    if (amc_app_settings().stepper != AMC_STEPPER_STOCK) amc_snapshot_take();
    while (amc_frame()) continue;
    amc_close();
}

static void a_crash_in_a_tick_happens_again_among_snapshots(void **state) {
    (void)state;
    fatal_signal = SIGABRT;
    assert_death_replays((game){.on_update = game_restore_at_once, .on_tick = die_in_tick_40});

    own_loop = (game){{.record = RECORDING, .clock = AMC_CLOCK_REAL}};
    assert_int_equal(run_in_child(crash_before_a_snapshot), 128 + SIGABRT);
    own_loop = (game){{.replay = RECORDING}};
    assert_int_equal(run_in_child(crash_before_a_snapshot), 128 + SIGABRT);
}

static void a_killed_run_replays_up_to_its_last_frame(void **state) {
    (void)state;
    fatal_signal = SIGKILL;
    digest_at_death(
        (game){{.record = RECORDING, .clock = AMC_CLOCK_REAL}, .on_update = die_in_frame_40});

    game replay = {{.replay = RECORDING}};
    amc_app_desc desc = game_desc(&replay);
    assert_true(driven_open(&desc));
    assert_contains(log_last_remark(), "was cut short");
    run_frames(40);
    assert_int_equal(replay.result.main_digest, *last_digest);
    assert_false(amc_frame());
    assert_int_equal(amc_close(), 0);
}

static void the_crash_handlers_go_with_the_recording(void **state) {
    (void)state;
    void (*before)(int) = signal(SIGABRT, SIG_DFL);
    game_record(RECORDING, 5);
    assert_true(signal(SIGABRT, before) == SIG_DFL);
}

static void a_full_disk_is_reported_and_the_run_goes_on(void **state) {
    (void)state;
    game live = {{.record = "/dev/full", .frames = 50}, .on_update = game_restore_at_once};
    assert_refused(game_run(&live) != 1, "No space left on device");
    assert_int_equal(live.result.status.frames, 50);
}

static void what_was_written_before_the_disk_filled_replays(void **state) {
    (void)state;
    struct rlimit before;
    getrlimit(RLIMIT_FSIZE, &before);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){3000, before.rlim_max});
    game live = {{.record = RECORDING, .clock = AMC_CLOCK_REAL, .frames = 100}};
    int status = game_run(&live);
    setrlimit(RLIMIT_FSIZE, &before);
    assert_refused(status != 1, "File too large");
    assert_int_equal(live.result.status.frames, 100);

    game replay = {{.replay = RECORDING}};
    assert_int_equal(game_run(&replay), 0);
    assert_in_range(replay.result.status.frames, 10, 99);
}

int main(void) {
    last_digest =
        mmap(NULL, sizeof *last_digest, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    const struct CMUnitTest tests[] = {
        app_test(a_crash_in_a_frame_happens_again),
        app_test(a_crash_in_a_tick_happens_again),
        app_test(a_crash_in_a_tick_happens_again_among_snapshots),
        app_test(a_killed_run_replays_up_to_its_last_frame),
        app_test(the_crash_handlers_go_with_the_recording),
        app_test(a_full_disk_is_reported_and_the_run_goes_on),
        app_test(what_was_written_before_the_disk_filled_replays),
    };
    return last_digest == MAP_FAILED ? 1 : cmocka_run_group_tests(tests, NULL, NULL);
}
