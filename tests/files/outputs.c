#include "outputs.h"

#if AMC_TEST_HAS_RENDER
#include <amc/render.h>
#endif

#include <jansson.h>
#include <string.h>

const char *const output_nouns[] = {"recording", "trace", "report", "screenshot"};

void set_output(amc_settings *settings, output which, const char *path) {
    const char **fields[] = {&settings->record, &settings->trace, &settings->report,
                             &settings->screenshot};
    *fields[which] = path;
}

amc_settings writing(output which, const char *path) {
    amc_settings settings = {0};
    set_output(&settings, which, path);
    return settings;
}

static void initialize(void *user) {
    (void)user;
#if AMC_TEST_HAS_RENDER
    if (amc_app_settings().screenshot)
        amc_renderer_add(&(amc_renderer_desc){.width = 160, .height = 120});
#endif
}

static void cleanup(void *user) {
    (void)user;
    journal_clear();
    journal("cleaned");
}

amc_app_desc run_desc(amc_settings settings) {
    settings.headless = true;
    settings.frames = RUN_FRAMES;
    return (amc_app_desc){.initialize = initialize, .cleanup = cleanup, .settings = settings};
}

int run_with(amc_settings settings, void (*midway)(void)) {
    amc_app_desc desc = run_desc(settings);
    if (amc_open(&desc)) {
        run_frames(20);
        if (midway) midway();
        while (amc_frame()) continue;
    }
    return amc_close();
}

static void assert_png(const char *path) {
    char start[4] = "";
    load_bytes(path, start, sizeof start);
    assert_memory_equal(start, "\211PNG", 4);
    FILE *file = fopen(path, "rb");
    char end[8];
    assert_int_equal(fseek(file, -8, SEEK_END), 0);
    assert_int_equal(fread(end, 1, sizeof end, file), sizeof end);
    fclose(file);
    assert_memory_equal(end, "IEND", 4);
}

void assert_whole(output which, const char *path) {
    if (which == RECORDING) {
        assert_int_equal(run_with((amc_settings){.replay = path}, NULL), 0);
        assert_contains(log_last_remark(), "matched for 600 of its 600 frames");
    } else if (which == SCREENSHOT) {
        assert_png(path);
    } else {
        json_t *parsed = json_load_file(path, 0, NULL);
        assert_non_null(json_object_get(parsed, which == TRACE ? "otherData" : "frames"));
        json_decref(parsed);
    }
}

void assert_every_pair_refused(const char *path, const char *other) {
    for (output first = 0; first < OUTPUTS; first++) {
        for (output second = 0; second < OUTPUTS; second++) {
            if (first == second) continue;
            amc_settings settings = writing(first, path);
            set_output(&settings, second, other);
            assert_refused(run_with(settings, NULL) != 1, "the same file");
            assert_contains(log_last_error(), output_nouns[first]);
            assert_contains(log_last_error(), output_nouns[second]);
        }
    }
}
