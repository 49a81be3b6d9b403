/* Paths and arguments reach a real program, and its files, byte for byte. */
#include "support/check.h"
#include "support/program.h"

#if AMC_TEST_HAS_RENDER
#include "programs/picture.h"
#endif

#include <string.h>

/* No Windows code page holds all of these letters, and the last takes two UTF-16 units. */
#define NAME "Zoë Ωж 猫\U0001F600"
#define PATH(suffix) (NAME "/" NAME suffix)

#define probe(...) program_run(&run, PROGRAM("probe"), "--headless", __VA_ARGS__)

static program run;

static void a_recording_keeps_its_argument_and_replays(void **state) {
    (void)state;
    assert_int_equal(probe("--frames=20", "--text", NAME, "--record", PATH(".amcr")), 0);
    assert_contains(run.out, "text " NAME "\n");
    assert_true(file_size(PATH(".amcr")) > 0);

    assert_int_equal(probe("--replay", PATH(".amcr")), 0);
    assert_contains(run.out, "text " NAME "\n");
    assert_contains(run.err, "matched for 20 of its 20 frames");
}

static void the_report_and_the_trace_get_the_names_that_were_asked_for(void **state) {
    (void)state;
    assert_int_equal(probe("--frames=2", "--report", PATH(".json"), "--trace", PATH(".trace")), 0);
    assert_contains(load_text(PATH(".json")), "\"state_hash\"");
    assert_contains(load_text(PATH(".trace")), "\"traceEvents\"");
}

static void an_error_spells_the_path_as_it_was_given(void **state) {
    (void)state;
    assert_int_equal(probe("--replay", PATH(".absent")), 1);
    assert_contains(run.err, PATH(".absent"));
    assert_int_equal(probe("--record", PATH(".both"), "--report", PATH(".both")), 1);
    assert_contains(run.err, "the same file");
    assert_false(file_exists(PATH(".both")));
}

static void quotes_and_backslashes_in_an_argument_arrive_unchanged(void **state) {
    (void)state;
    assert_int_equal(probe("--frames=1", "--text", "ë \"a\" \\\" *.* b\\\\"), 0);
    assert_contains(run.out, "text ë \"a\" \\\" *.* b\\\\\n");
}

/* A file in Windows' text mode gains a CR before each LF, and seems to end at a Ctrl-Z. */
static void line_ends_and_ctrl_z_are_recorded_and_read_as_they_are(void **state) {
    (void)state;
    static const char text[] = "a\nb\r\nc\032d", magic[] = "\211AMC\r\n\032\n";
    assert_int_equal(probe("--frames=20", "--text", text, "--record=exact.amcr"), 0);
    char bytes[1024] = "";
    load_bytes("exact.amcr", bytes, sizeof bytes);
    assert_memory_equal(bytes, magic, strlen(magic));
    int copies = 0;
    for (size_t at = 0; at + sizeof text < sizeof bytes; at++)
        copies += memcmp(bytes + at, text, strlen(text)) == 0;
    assert_int_equal(copies, 1);

    assert_int_equal(probe("--replay=exact.amcr"), 0);
    assert_contains(run.err, "matched for 20 of its 20 frames");
}

#if AMC_TEST_HAS_RENDER
static void copy_file(const char *from, const char *to) {
    static char bytes[1 << 20];
    save_bytes(to, bytes, load_bytes(from, bytes, sizeof bytes));
}

/* stb reads and writes only ASCII paths on Windows, so each picture is copied from or to one. */
static void an_image_and_a_font_load_and_show_in_a_screenshot(void **state) {
    (void)state;
    save_picture("dot.png", 1, 1, (uint8_t[]){255, 0, 255});
    copy_file("dot.png", PATH(".png"));
    copy_file("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", PATH(".ttf"));
    assert_int_equal(probe("--frames=1", "--image", PATH(".png"), "--font", PATH(".ttf"),
                           "--text=Ω", "--screenshot", PATH(" shot.png")),
                     0);
    assert_string_equal(run.err, "");
    assert_contains(run.out, "font loaded");
    copy_file(PATH(" shot.png"), "shot.png");
    assert_true(find_patch("shot.png", 0xFF00FF).count > 0);
    assert_true(find_patch("shot.png", 0x00FF00).count > 0);
}
#endif

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_keeps_its_argument_and_replays),
        cmocka_unit_test(the_report_and_the_trace_get_the_names_that_were_asked_for),
        cmocka_unit_test(an_error_spells_the_path_as_it_was_given),
        cmocka_unit_test(quotes_and_backslashes_in_an_argument_arrive_unchanged),
        cmocka_unit_test(line_ends_and_ctrl_z_are_recorded_and_read_as_they_are),
#if AMC_TEST_HAS_RENDER
        cmocka_unit_test(an_image_and_a_font_load_and_show_in_a_screenshot),
#endif
    };
    enter_scratch_folder();
    make_folder(NAME);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
