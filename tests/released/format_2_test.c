/* The recordings that amc 1.1.0 wrote, which between them have all that format 2 added. Both are of
 * the game below, which must therefore go on making the same calls. */
#include "support/files.h"
#include "support/log_capture.h"

#include <amc/physics.h>

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* This one has the real clock and `--substeps 4`. */
#define REAL (AMC_RELEASED_DIR "/1.1.0/real.amcr")
/* This one has lockstep and `--substeps 0`. */
#define STEPPED (AMC_RELEASED_DIR "/1.1.0/stepped.amcr")

/* In both runs, the save "progress" held "level 3", and a folder stood in the way of "blocked".
 * Devices typed "é", "x" and Backspace for frame 2, took the focus away for frame 3, and pushed
 * Space and a stick from frame 6 on. So the restore has the game catch up with those two. */
static const char first_twelve_frames[] =
    "read level 3; read nothing; read failed; 2: typed \xC3\xA9; 3: no focus; "
    "6: jump; 6: held, stick 0.5; 7: held, stick 0.5; 8: held, stick 0.5; "
    "6: held, stick 0.5; 7: held, stick 0.5; wrote; 8: held, stick 0.5; removed; "
    "9: held, stick 0.5; ";

/* A restore leaves all of these alone. */
static char seen[1024];
static int updates;
static amc_snapshot snapshot;

static AMC_PRINTF(1, 2) void see(const char *format, ...) {
    size_t length = strlen(seen);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(seen + length, sizeof seen - length, format, arguments);
    va_end(arguments);
}

static void read_save(const char *name) {
    amc_save save = amc_save_read(name);
    const char *text = save.bytes;
    see("read %s; ", save.failed ? "failed" : text ? text : "nothing");
}

static void write_save(void *user) {
    (void)user;
    if (amc_save_write("progress", "level 4", 7)) see("wrote; ");
}

/* The ball only falls, so that a change to the solver does not reach its hashes. */
static void drop_ball(void) {
    amc_controlee ball = amc_controlee_add(amc_manager_add(NULL), NULL);
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(1), .velocity = {amc_random(0, 1), 0}});
}

static void initialize(void *user) {
    (void)user;
    seen[0] = '\0';
    updates = 0;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .substeps = 2});
    drop_ball();
    read_save("Progress");
    read_save("missing");
    read_save("blocked");
}

static void see_input(void) {
    int frame = (int)amc_app_status().frames;
    char field[8] = "";
    if (amc_input_edit(field, sizeof field)) see("%d: typed %s; ", frame, field);
    if (!amc_input_focused()) see("%d: no focus; ", frame);
    if (amc_input_pressed(AMC_KEY_SPACE)) see("%d: jump; ", frame);
    if (amc_input_held(AMC_KEY_SPACE))
        see("%d: held, stick %g; ", frame, amc_input_axis(AMC_AXIS_LEFT_X));
}

static void update(void *user, double dt) {
    (void)dt;
    if (++updates > 12) return;
    see_input();
    if (updates == 5) snapshot = amc_snapshot_take();
    if (updates == 8) amc_snapshot_restore(snapshot);
    if (updates == 10) write_save(user);
    if (updates == 11 && amc_save_remove("progress")) see("removed; ");
}

static void run_frames(void) {
    while (amc_frame() && updates < 12) continue;
}

/* The last restore goes back across the reset, and only the end record can list it. */
static void run_steps(void) {
    assert_true(amc_step(12));
    assert_true(amc_reset(3));
    drop_ball();
    amc_step(3);
    assert_true(amc_snapshot_restore(snapshot));
}

static void assert_matches(const char *path, void (*run)(void), const char *verdict) {
    for (int threads = 1; threads <= 2; threads++) {
        const char *saves = scratch_path("saves");
        amc_settings settings = {.replay = path, .single_thread = threads == 1, .saves = saves};
        assert_true(amc_open(&(amc_app_desc){initialize, update, .cleanup = write_save,
                                             .name = "format-2", .settings = settings}));
        run();
        assert_string_equal(seen, first_twelve_frames);
        assert_int_equal(amc_close(), 0);
        assert_string_equal(seen + strlen(first_twelve_frames), "wrote; ");
        assert_contains(log_last_remark(), verdict);
        assert_int_equal(log_take_errors(), 1);
        assert_contains(log_last_error(), "blocked");
        assert_false(file_exists(saves));
    }
}

static void saves_typing_focus_and_a_restore_match_on_the_real_clock(void **state) {
    (void)state;
    assert_matches(REAL, run_frames, "matched for 12 of its 12 frames");
}

static void the_same_match_in_steps_with_a_reset(void **state) {
    (void)state;
    assert_matches(STEPPED, run_steps, "matched for 15 of its 15 frames");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        logged_test(saves_typing_focus_and_a_restore_match_on_the_real_clock),
        logged_test(the_same_match_in_steps_with_a_reset),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
