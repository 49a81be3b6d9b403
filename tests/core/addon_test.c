/* What <amc/addon.h> gives an add-on. */
#include "support/files.h"
#include "support/fixture.h"

#include <amc/addon.h>
#include <amc/internal/app.h>

typedef struct counter {
    int frames;
} counter;

static counter *get_counter(void);

static void initialize(void *data, const amc_settings *requested) {
    journal("initialize:%d:%s", ((counter *)data)->frames,
            requested->headless ? "headless" : "any");
}

static void late_update(void *data) {
    journal("frame:%d", ++((counter *)data)->frames);
}

static void cleanup(void *data) {
    assert_ptr_equal(get_counter(), data);
    assert_refused(amc_addon_allows("add", AMC_ADDON_EXTEND), "add: the Application is closing");
    journal("cleanup");
}

static counter *get_counter(void) {
    static const amc_addon addon = {sizeof(counter), initialize, late_update, cleanup};
    return amc_addon_data("count", &addon);
}

static void update_app(void *user, double dt) {
    (void)user, (void)dt;
    journal("update");
}

static void clean_up_app(void *user) {
    (void)user;
    journal("app:%d", get_counter()->frames);
}

static void each_application_has_its_own_data_until_after_its_cleanup(void **state) {
    (void)state;
    static const amc_addon plain = {0};
    assert_refused(get_counter(), "count: no Application is open");
    for (int headless = 0; headless < 2; headless++) {
        amc_open(&(amc_app_desc){
            .update = update_app, .cleanup = clean_up_app, .settings.headless = headless});
        assert_ptr_equal(get_counter(), get_counter());
        assert_ptr_not_equal(amc_addon_data("other", &plain), get_counter());
        assert_journal(headless ? "initialize:0:headless" : "initialize:0:any");
        amc_set_paused(true);
        run_frames(2);
        amc_close();
        assert_journal("update frame:1 update frame:2 app:2 cleanup");
    }
}

static void a_draw_hook_may_only_read(void **state) {
    (void)state;
    amc_open(&(amc_app_desc){0});
    assert_true(amc_addon_allows("add", AMC_ADDON_EXTEND));
    amc_phase outer = amc_app_begin_drawing(amc_current_app());
    assert_true(amc_addon_allows("get", AMC_ADDON_READ));
    assert_refused(amc_addon_allows("set", AMC_ADDON_CHANGE), "set: a draw hook cannot change");
    amc_app_end_drawing(amc_current_app(), outer);
    assert_refused(amc_addon_allows("set", (amc_addon_access)7), "amc_addon_allows: access is 7");
}

static void errors_name_the_addons_function(void **state) {
    (void)state;
    assert_refused(amc_addon_refuse("load", "%s is %g", "width", 0.5), "load: width is 0.5");
    assert_true(amc_addon_check_range("set", "pan", 1, -1, 1));
    assert_false(amc_addon_check_range("set", "pan", 2, -1, 1));
    assert_string_equal(amc_last_error(), "set: pan is 2; it must be between -1 and 1");
    log_take_errors();
}

static bool note_file(const void *bytes, size_t size, void *user) {
    journal("%.*s", (int)size, (const char *)bytes);
    return user != NULL;
}

static void a_reader_gets_the_whole_file_or_is_not_called(void **state) {
    const char *path = scratch_path("map.txt");
    assert_refused(amc_addon_read_file("load", path, 5, note_file, state), "load: cannot read");
    save_text(path, "tiles");
    assert_true(amc_addon_read_file("load", path, 5, note_file, state));
    assert_false(amc_addon_read_file("load", path, 5, note_file, NULL));
    assert_refused(amc_addon_read_file("load", path, 4, note_file, state),
                   "it has 5 bytes; it may have at most 4");
    assert_journal("tiles tiles");
}

static bool save_over_and_note_file(const void *bytes, size_t size, void *path) {
    save_text(path, "");
    return note_file(bytes, size, path);
}

static void a_reader_keeps_its_bytes_while_the_file_is_saved_over(void **state) {
    (void)state;
    char path[512];
    snprintf(path, sizeof path, "%s", scratch_path("map.txt"));
    save_text(path, "tiles");
    assert_true(amc_addon_read_file("load", path, 5, save_over_and_note_file, path));
    assert_journal("tiles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(each_application_has_its_own_data_until_after_its_cleanup),
        app_test(a_draw_hook_may_only_read),
        app_test(errors_name_the_addons_function),
        app_test(a_reader_gets_the_whole_file_or_is_not_called),
        app_test(a_reader_keeps_its_bytes_while_the_file_is_saved_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
