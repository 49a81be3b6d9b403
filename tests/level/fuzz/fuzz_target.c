/* What libFuzzer calls for `scripts/fuzz level`. It loads a level, runs it and unloads it.
 *
 * An input is several files, with a form feed between them. Each begins with a line that has its
 * name, and the first is the map. No path reaches the disk: the files are served from the input, in
 * blocks of their exact size, so that AddressSanitizer sees a read past the end. */
#include "read/read.h"

#include "support/wrap.h"

#include <amc/addon.h>
#include <amc/core.h>
#include <amc/internal/whole_file.h>
#include <amc/level.h>
#include <amc/physics.h>
#include <amc/render.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A larger map is only read, since loading it would rightly take longer than a fuzzer can wait. */
enum { MOST_CELLS = 1 << 16 };

static const char MAP[] = "map";

/* This is a BMP of 32 by 24 black pixels, which stands for every file whose name ends in .png. */
static const uint8_t image[54 + 32 * 24 * 3] = {
    'B', 'M', [10] = 54, [14] = 40, [18] = 32, [22] = 24, [26] = 1, [28] = 24};

static const uint8_t *input, *input_end;
static int errors;

static const uint8_t *find(const uint8_t *start, const uint8_t *end, char wanted) {
    while (start < end && *start != (uint8_t)wanted) start++;
    return start;
}

static bool serve(amc_whole_file *file, const uint8_t *start, const uint8_t *end) {
    if (start == end) return false;
    file->size = (size_t)(end - start);
    file->bytes = malloc(file->size);
    if (!file->bytes) abort();
    memcpy(file->bytes, start, file->size);
    return true;
}

static bool serve_named(amc_whole_file *file, const char *path) {
    size_t size = strlen(path);
    if (size >= 4 && strcmp(path + size - 4, ".png") == 0)
        return serve(file, image, image + sizeof image);
    for (const uint8_t *name = input; name < input_end;) {
        const uint8_t *end = find(name, input_end, '\f'), *name_end = find(name, end, '\n');
        bool is_wanted = name == input
                             ? strcmp(path, MAP) == 0
                             : (size_t)(name_end - name) == size && memcmp(name, path, size) == 0;
        if (is_wanted) return serve(file, name_end + (name_end < end), end);
        name = end + (end < input_end);
    }
    return false;
}

WRAP(bool, amc_whole_file_read,
     (const char *function, const char *path, size_t most, amc_whole_file *file)) {
    (void)most;
    *file = (amc_whole_file){0};
    return serve_named(file, path) || amc_addon_refuse(function, "%s is missing or empty", path);
}

static void count_error(amc_log_level level, const char *line, void *user) {
    (void)line, (void)user;
    errors += level == AMC_LOG_ERROR;
}

/* A step must log one error if it fails, and none if it works. */
static bool expect_errors(bool worked, const char *step) {
    if (errors != !worked) {
        fprintf(stderr, "%s %s with %d errors: %s\n", step, worked ? "worked" : "failed", errors,
                amc_last_error());
        abort();
    }
    errors = 0;
    return worked;
}

static bool is_small(const amc_map *map) {
    double cells = 0;
    for (size_t i = 0; i < map->layer_count; i++) {
        cells += (double)map->layers[i].bounds.width * map->layers[i].bounds.height;
    }
    return cells <= MOST_CELLS;
}

static void initialize(void *user) {
    (void)user;
    amc_renderer_add(NULL);
    amc_physics_add(NULL);
}

static void run_level(void) {
    amc_settings settings = {.headless = true, .single_thread = true, .no_signal_handlers = true};
    if (!amc_open(&(amc_app_desc){.initialize = initialize, .settings = settings})) abort();
    expect_errors(true, "opening");
    amc_manager level = amc_level_load(&(amc_level_desc){.path = MAP});
    if (expect_errors(level.id, "loading")) {
        for (int i = 0; i < 3; i++) amc_frame();
        amc_manager_remove(level);
        amc_frame();
    }
    amc_close();
    expect_errors(true, "running");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    input = bytes;
    input_end = bytes + size;
    amc_log_set_hook(count_error, NULL);
    amc_map *map = amc_map_read("read", MAP);
    bool is_to_be_run = expect_errors(map, "reading") && is_small(map);
    amc_map_free(map);
    if (is_to_be_run) run_level();
    return 0;
}
