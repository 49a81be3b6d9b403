/* A demo in a real window on the desktop. */
#include "programs/report.h"
#include "support/check.h"
#include "support/program.h"

#include <windows.h>

static program run;
static HWND window;

static BOOL CALLBACK note_childs_window(HWND candidate, LPARAM unused) {
    (void)unused;
    DWORD owner;
    GetWindowThreadProcessId(candidate, &owner);
    if (owner == GetProcessId((HANDLE)run.child) && IsWindowVisible(candidate)) window = candidate;
    return TRUE;
}

static void let_it_run(void) {
    if (child_has_ended(run.child)) fail_msg("it ended with %d: %s", program_wait(&run), run.err);
    Sleep(5);
}

/* A frame takes about a hundred bytes of the recording. */
static void let_it_record_some_frames(const char *recording) {
    int64_t size = file_size(recording);
    while (file_size(recording) < size + 2000) let_it_run();
}

static void the_meadow_records_in_a_window_on_the_real_clock_and_replays(void **state) {
    (void)state;
    const char *recording = scratch_path("meadow.amcr"), *path = scratch_path("r.json");
    program_start(&run, PROGRAM("meadow"), "--record", recording, "--report", path, "--seconds=60");
    let_it_record_some_frames(recording);
    EnumWindows(note_childs_window, 0);
    assert_non_null(window);
    let_it_record_some_frames(recording);
    assert_true(PostMessageW(window, WM_CLOSE, 0, 0));

    assert_int_equal(program_wait(&run), 0);
    assert_contains(load_text(path), "\"clock\": \"real\"");
    report live = read_report(path);
    assert_in_range(live.ticks, 1, 60 * 60 - 60);
    assert_true(live.draw_calls > 0);

    assert_int_equal(
        program_run(&run, PROGRAM("meadow"), "--headless", "--replay", recording, "--report", path),
        0);
    assert_contains(run.err, "matched for");
    report again = read_report(path);
    assert_int_equal(again.frames, live.frames);
    assert_string_equal(again.state_hash, live.state_hash);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meadow_records_in_a_window_on_the_real_clock_and_replays)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
