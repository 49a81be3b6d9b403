/* A program on core alone. Its argument is a copy of the folder `saves`, which 1.1.0 wrote. */
#include "check.h"

static void maths(void) {
    double sine, cosine;
    amc_sin_cos(1, &sine, &cosine);
    CHECK(sine == amc_sin(1) && cosine == amc_cos(1));
    NEAR(sine, 0.8414709848078965, 1e-15);
    NEAR(amc_atan2(1, 0), AMC_PI / 2, 1e-15);
    CHECK(amc_exp(0) == 1 && amc_pow(2, 10) == 1024);

    static const amc_easing easings[] = {
        AMC_EASE_LINEAR,
        AMC_EASE_IN_SINE,    AMC_EASE_OUT_SINE,    AMC_EASE_IN_OUT_SINE,
        AMC_EASE_IN_QUAD,    AMC_EASE_OUT_QUAD,    AMC_EASE_IN_OUT_QUAD,
        AMC_EASE_IN_CUBIC,   AMC_EASE_OUT_CUBIC,   AMC_EASE_IN_OUT_CUBIC,
        AMC_EASE_IN_EXPO,    AMC_EASE_OUT_EXPO,    AMC_EASE_IN_OUT_EXPO,
        AMC_EASE_IN_CIRC,    AMC_EASE_OUT_CIRC,    AMC_EASE_IN_OUT_CIRC,
        AMC_EASE_IN_BACK,    AMC_EASE_OUT_BACK,    AMC_EASE_IN_OUT_BACK,
        AMC_EASE_IN_ELASTIC, AMC_EASE_OUT_ELASTIC, AMC_EASE_IN_OUT_ELASTIC,
        AMC_EASE_IN_BOUNCE,  AMC_EASE_OUT_BOUNCE,  AMC_EASE_IN_OUT_BOUNCE};
    for (size_t i = 0; i < COUNT(easings); i++)
        CHECK(amc_ease(easings[i], 0) == 0 && amc_ease(easings[i], 1) == 1);
    NEAR(amc_ease(AMC_EASE_IN_QUAD, 0.5), 0.25, 1e-9);

    amc_tiling tiling = {.columns = 4, .rows = 4, .cell_size = {2, 2}, .orientation = AMC_ORTHOGONAL};
    amc_vec2 center = amc_cell_center(tiling, (amc_cell){1, 2});
    CHECK(center.x == 3 && center.y == -5);
    const amc_tiling others[] = {
        {4, 4, {2, 1}, AMC_ISOMETRIC},
        {4, 4, {2, 2}, AMC_STAGGERED_ROWS, .hexagon_side = 1},
        {4, 4, {2, 2}, AMC_STAGGERED_COLUMNS, .stagger_even = true}};
    for (size_t i = 0; i < COUNT(others); i++) {
        amc_cell cell = amc_cell_at(others[i], amc_cell_center(others[i], (amc_cell){1, 2}));
        CHECK(cell.column == 1 && cell.row == 2);
    }
    CHECK(AMC_MAX_TILING_SIDE >= 65536 && AMC_MAX_CELLS >= 67108864);
}

static void options(void) {
    char *argv[] = {"logic", "--headless", "--clock=lockstep", "--single-thread", "--hz=120",
                    "--fps=30", "--frames=7", "--seconds=9", "--seed=5", "--stepper=tuned",
                    "--substeps=4", "--precise", "--stall-ms=1", "--screenshot=a", "--report=b",
                    "--trace=c", "--record=d", "--saves=:memory:"};
    amc_app_desc desc = {.argc = COUNT(argv), .argv = argv};
    int status;
    CHECK(amc_parse_options(&desc, &status));
    amc_settings is = desc.settings;
    CHECK(is.headless && is.clock == AMC_CLOCK_LOCKSTEP && is.single_thread && is.hz == 120);
    CHECK(is.fps == 30 && is.frames == 7 && is.seconds == 9 && is.seed == 5);
    CHECK(is.stepper == AMC_STEPPER_TUNED && is.substeps == 4 && is.precise && is.stall_ms == 1);
    CHECK(*is.screenshot == 'a' && *is.report == 'b' && *is.trace == 'c' && *is.record == 'd');
    SAME(is.saves, AMC_SAVES_IN_MEMORY);

    desc = (amc_app_desc){.argc = 2, .argv = (char *[]){"logic", "--substeps=0"}};
    CHECK(amc_parse_options(&desc, &status));
    CHECK(desc.settings.substeps == AMC_SUBSTEPS_OFF);
    CHECK(AMC_MAX_SUBSTEPS >= 64);
}

static void saves(const char *folder) {
    CHECK(amc_open(&(amc_app_desc){.settings = {.saves = folder, .no_signal_handlers = true}}));
    amc_save save = amc_save_read("Slot-1.Sav");
    CHECK(!save.failed && save.size == 8 && memcmp(save.bytes, "\0one\r\n\x1A\xFF", 9) == 0);
    CHECK(amc_save_write("slot-1.sav", "two", 3));
    SAME(amc_save_read("slot-1.sav").bytes, "two");
    CHECK(amc_save_remove("slot-1.sav") && amc_save_remove("slot-1.sav"));
    save = amc_save_read("slot-1.sav");
    CHECK(!save.bytes && !save.failed);
    REFUSED(amc_save_write("aux", "", 0));
    CHECK(AMC_MAX_SAVE_SIZE >= 67108864);
    CHECK(amc_close() == 0);
}

static void inject(amc_input_event event) {
    CHECK(amc_input_inject(&event));
}

static void input(void) {
    CHECK(amc_open(&(amc_app_desc){0}));
    amc_input_source left = AMC_AXIS_MINUS(AMC_AXIS_LEFT_X);
    CHECK(amc_action_bind("jump", &(amc_action_desc){{AMC_KEY_SPACE, AMC_AXIS_PLUS(AMC_AXIS_LEFT_Y)}}));
    CHECK(amc_action_bind("left", &(amc_action_desc){.sources = {left}, .dead_zone = 0.25}));
    CHECK(amc_action_binding("left").sources[0] == left && AMC_MAX_ACTIONS >= 1024);
    SAME(amc_input_name(AMC_KEY_SPACE), "Space");
    REFUSED(amc_action_held("unbound"));

    inject((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    inject((amc_input_event){AMC_INPUT_TEXT, .character = 0xE9});
    CHECK(amc_frame());
    CHECK(amc_action_held("jump") && amc_action_pressed("jump") == 1);
    CHECK(amc_input_any_pressed() == AMC_KEY_SPACE && amc_input_focused());
    SAME(amc_input_text(), "\xC3\xA9");

    inject((amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_SPACE});
    inject((amc_input_event){AMC_INPUT_AXIS, .axis = AMC_AXIS_LEFT_X, .value.x = -1});
    inject((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_A});
    inject((amc_input_event){AMC_INPUT_TEXT, .character = '\b'});
    CHECK(amc_frame());
    char field[8] = "ab";
    CHECK(amc_input_edit(field, sizeof field));
    SAME(field, "a");
    CHECK(amc_action_released("jump") == 1);
    NEAR(amc_action_value("left"), 1, 1e-9);
    CHECK(amc_action_swallow("left") == 1 && !amc_action_held("left"));
    CHECK(amc_input_swallow(AMC_KEY_A) == 1 && !amc_input_held(AMC_KEY_A));

    inject((amc_input_event){AMC_INPUT_FOCUS_LOST});
    CHECK(amc_frame() && !amc_input_focused());
    inject((amc_input_event){AMC_INPUT_FOCUS_GAINED});
    CHECK(amc_frame() && amc_input_focused());
    CHECK(amc_close() == 0);
}

static double changed;

static void change(amc_tween self, double value) {
    (void)self;
    changed = value;
}

static void count_call(amc_tween self) {
    ++*(int *)amc_tween_data(self);
}

static void tweens(void) {
    CHECK(amc_open(&(amc_app_desc){0}));
    amc_controlee owner = amc_controlee_add(amc_manager_add(NULL), NULL);
    int ends = 0, fires = 0;
    double number = 1;
    amc_tween move = amc_tween_add(owner, &(amc_tween_desc){AMC_TWEEN_POSITION, .to = {1, 0},
        .relative = true, .seconds = 0.1, .repeats = 1, .easing = AMC_EASE_OUT_QUAD,
        .end = count_call, .data = {&ends}});
    amc_tween_add(owner, &(amc_tween_desc){AMC_TWEEN_ANGLE, .to_angle = 2, .after = move, .delay = 0.1});
    amc_tween_add(owner, &(amc_tween_desc){.property = AMC_TWEEN_NUMBER, .number = &number,
        .to_number = 5, .seconds = 0.1, .back_and_forth = true, .rest = 0.4});
    amc_tween_add(owner, &(amc_tween_desc){.from_number = 2, .to_number = 3, .change = change});
    amc_timer_add(owner, &(amc_timer_desc){.seconds = 0.1, .fire = count_call, .repeats = 2,
                                           .after = move, .data = {&fires}});
    amc_tween pulse = amc_tween_add(owner, &(amc_tween_desc){AMC_TWEEN_SCALE, .to = {2, 2},
                                                             .seconds = 1, .repeats = AMC_FOREVER});
    amc_tween timer = amc_timer_add(owner, &(amc_timer_desc){9, count_call, .data = {&fires}});
    CHECK(amc_tween_owner(move).id == owner.id);

    CHECK(amc_step(15));
    CHECK(ends == 1 && !amc_tween_is_alive(move) && number == 5 && changed == 3);
    CHECK(amc_controlee_transform(owner).angle == 0);
    NEAR(amc_controlee_position(owner).x, 2, 1e-9);
    CHECK(amc_step(30));
    CHECK(fires == 3 && number == 1 && amc_controlee_transform(owner).angle == 2);
    CHECK(amc_tween_is_alive(pulse) && amc_tween_remove_all(owner, AMC_TWEEN_SCALE));
    CHECK(!amc_tween_is_alive(pulse) && amc_tween_remove(timer));
    CHECK(amc_close() == 0);
}

static int releases;

static void release(void *block) {
    (void)block;
    releases++;
}

static void snapshots(void) {
    static int score, bookmark;
    CHECK(amc_open(&(amc_app_desc){.rewindable = true}));
    CHECK(amc_snapshot_include(&score, sizeof score) && amc_time_travel_include(&bookmark, sizeof bookmark));
    int *block = amc_memory_reallocate(amc_memory_allocate(sizeof *block), 2 * sizeof *block);
    void *resource = amc_memory_allocate_resource(16, release);
    amc_snapshot start = amc_snapshot_take();
    double drawn = amc_random(0, 1);
    amc_manager later = amc_manager_add(NULL);
    score = bookmark = *block = 1;
    amc_memory_free(resource);
    CHECK(amc_step(3) && amc_snapshot_restore(start));
    CHECK(score == 0 && bookmark == 1 && *block == 0 && releases == 0);
    CHECK(amc_random(0, 1) == drawn && !amc_manager_is_alive(later) && amc_app_status().frames == 0);
    CHECK(amc_snapshot_free(start));
    REFUSED(amc_snapshot_restore(start));
    CHECK(amc_close() == 0 && releases == 1);
}

static void many_worlds(void) {
    CHECK(amc_open(&(amc_app_desc){.settings = {.batch = true, .seed = 7}}));
    amc_application first = amc_app_current();
    double drawn = amc_random(0, 1);
    CHECK(amc_step(5) && amc_app_switch((amc_application){0}) && !amc_app_current().id);
    CHECK(amc_open(&(amc_app_desc){.settings.batch = true}));
    CHECK(amc_step(2) && amc_reset(7) && amc_app_status().frames == 0 && amc_random(0, 1) == drawn);
    CHECK(amc_close() == 0 && amc_app_switch(first) && amc_app_status().frames == 5);
    CHECK(amc_close() == 0);
    REFUSED(amc_app_switch(first));
}

static int addon_cleanups;

static void addon_initialize(void *data, const amc_settings *requested) {
    *(uint64_t *)data = requested->seed;
}

static void addon_late_update(void *data) {
    ++*(uint64_t *)data;
}

static void addon_cleanup(void *data) {
    (void)data;
    addon_cleanups++;
}

static void addon_mute(void *data, bool is_mute) {
    (void)data;
    CHECK(!is_mute);
}

static bool has_size(const void *bytes, size_t size, void *user) {
    return bytes && size == *(size_t *)user;
}

static void addons(const char *folder) {
    static const amc_addon addon = {.size = sizeof(uint64_t), .initialize = addon_initialize,
        .late_update = addon_late_update, .cleanup = addon_cleanup, .mute = addon_mute, .is_state = false};
    amc_addon_access access = AMC_ADDON_READ;
    REFUSED(amc_addon_allows("mine", access));
    CHECK(amc_open(&(amc_app_desc){.settings.seed = 10}));
    CHECK(amc_addon_allows("mine", AMC_ADDON_CHANGE) && amc_addon_allows("mine", AMC_ADDON_EXTEND));
    uint64_t *data = amc_addon_data("mine", &addon);
    CHECK(amc_step(2) && *data == 12);
    CHECK(amc_close() == 0 && addon_cleanups == 1);

    REFUSED(amc_addon_refuse("mine", "%d is too many", 3));
    CHECK(amc_addon_check_range("mine", "size", 1, 0, 1));
    REFUSED(amc_addon_check_range("mine", "size", NAN, 0, 1));
    amc_addon_trap_interrupts(true);
    CHECK(amc_addon_interrupts() == 0);
    amc_addon_trap_interrupts(false);

    char path[4096];
    snprintf(path, sizeof path, "%s/slot-1.sav", folder);
    amc_addon_reader *reader = has_size;
    CHECK(amc_addon_read_file("mine", path, 8, reader, &(size_t){8}));
    REFUSED(amc_addon_read_file("mine", path, 7, reader, &(size_t){8}));
    CHECK(amc_profile_memory() > 0);
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    amc_log_set_hook(hear, NULL);
    maths();
    options();
    addons(argv[1]);
    saves(argv[1]);
    input();
    tweens();
    snapshots();
    many_worlds();
    return summary();
}
