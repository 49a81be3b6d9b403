#include "player.h"

static player *running;

/* These stand for what amc cannot foresee, so a replay does without them. */
static amc_rng main_luck, tick_luck;

static void take_time(amc_rng *luck) {
    if (!running->has_system_clock && !running->settings.replay && !amc_rng_int(luck, 0, 2))
        driven_spend(amc_rng_range(luck, 0, 0.025));
}

static void slow_tick(amc_tick *tick) {
    (void)tick;
    take_time(&tick_luck);
}

static void poll_window(amc_display *display) {
    (void)display;
    running->poll(running);
}

static void initialize(void *unused) {
    if (running->poll) {
        fake_display_add(&running->window);
        running->window.display.poll = poll_window;
        running->window.display.owns_window = true;
    }
    scene_add(unused);
    amc_manager_add(&(amc_manager_desc){.refresh = slow_tick});
    amc_time_travel_include(&running->run, sizeof running->run);
}

static void work_a_key(void) {
    static const amc_button keys[] = {AMC_KEY_LEFT, AMC_KEY_RIGHT, AMC_KEY_F5, AMC_KEY_F9};
    amc_input_event event = {amc_rng_int(&main_luck, 0, 1) ? AMC_INPUT_PRESS : AMC_INPUT_RELEASE};
    event.button = keys[amc_rng_int(&main_luck, 0, 3)];
    if (!running->settings.replay) amc_app_feed_input(__func__, amc_current_app(), &event);
}

static void save_and_load(amc_snapshot *slot) {
    if (amc_input_pressed(AMC_KEY_F9) && slot->id)
        running->run.restores += amc_snapshot_restore(*slot);
    if (!amc_input_held(AMC_KEY_F5)) return;
    if (slot->id) amc_snapshot_free(*slot);
    *slot = amc_snapshot_take();
}

static void update(void *unused, double dt) {
    (void)unused, (void)dt;
    running->frames_simulated++;
    uint64_t frame = ++running->run.frames;
    take_time(&main_luck);
    if (!running->is_idle) work_a_key();
    save_and_load(&running->run.slots[frame % 3]);
    if (frame % 50 == 0) amc_save_write("frame", &frame, sizeof frame);
    if (running->update) running->update(running);
}

int player_run(player *self) {
    running = self;
    main_luck.state = 1, tick_luck.state = 2;
    self->settings.saves = AMC_SAVES_IN_MEMORY;
    amc_app_desc desc = {initialize, update, .name = "player", .settings = self->settings,
                         .rewindable = true};
    assert_true(self->has_system_clock ? amc_open(&desc) : driven_open(&desc));
    for (bool goes_on = true; goes_on;) {
        goes_on = amc_frame();
        uint64_t *digest = &self->digests[self->run.frames];
        if (*digest && !self->update) assert_int_equal(scene_digest(), *digest);
        *digest = scene_digest();
        /* Now and then the loop itself takes a snapshot, some time after the frame. */
        if (self->run.frames % 7 || !goes_on) continue;
        take_time(&main_luck);
        amc_snapshot_free(amc_snapshot_take());
    }
    return amc_close();
}
