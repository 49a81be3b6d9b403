#include "game.h"

#include <amc/action.h>
#include <amc/internal/display.h>
#include <amc/internal/hash.h>
#include <amc/internal/tick.h>
#include <amc/save.h>

static game *running;
static amc_rng main_luck, tick_luck;
static amc_manager things;
static amc_control player;
static uint64_t ticks_seen;

static struct {
    amc_action_desc jump;
    char name[16];
} profile;

static void fold(uint64_t word) {
    running->result.main_digest = amc_hash_word(running->result.main_digest, word);
}

static void fold_number(double number) {
    running->result.main_digest = amc_hash_double(running->result.main_digest, number);
}

static void fold_into_tick(uint64_t word) {
    running->result.tick_digest = amc_hash_word(running->result.tick_digest, word);
}

static uint64_t digest_of_actions_and_text(void) {
    const char *text = amc_input_text();
    uint64_t digest = amc_hash_bytes(amc_input_focused(), text, strlen(text));
    digest = amc_hash_word(digest, (uint64_t)amc_action_pressed("jump"));
    digest = amc_hash_word(digest, (uint64_t)amc_action_released("jump"));
    return amc_hash_double(digest, amc_action_value("jump"));
}

static uint64_t digest_of_input(void) {
    uint64_t digest = running->has_profile ? digest_of_actions_and_text() : 0;
    digest = amc_hash_word(digest, (uint64_t)amc_input_pressed(AMC_KEY_SPACE));
    digest = amc_hash_word(digest, amc_input_held(AMC_KEY_SPACE));
    digest = amc_hash_double(digest, amc_input_mouse().x);
    digest = amc_hash_double(digest, amc_input_wheel().y);
    return amc_hash_double(digest, amc_input_axis(AMC_AXIS_RIGHT_Y));
}

/* Usually spends little time, but now and then enough to skip ticks or to drop them. */
static void take_time(amc_rng *luck) {
    if (running->system_clock) return;
    bool slow = amc_rng_int(luck, 0, 24) == 0;
    driven_spend(amc_rng_range(luck, 0, slow ? 0.3 : 0.01));
}

/* The hooks from here to sync_frame run on the physics thread. */

static void refresh_player(amc_tick *tick) {
    fold_into_tick(*(const uint64_t *)amc_tick_input(tick));
    fold_into_tick(digest_of_input());
    *(uint64_t *)amc_tick_state(tick) = running->result.tick_digest;
    if (amc_random_int(0, 3) == 0) amc_tick_send(tick, amc_tick_state(tick), sizeof(uint64_t));
    take_time(&tick_luck);
    if (running->on_tick) running->on_tick(running, amc_tick_number(tick));
}

static void receive(amc_tick *tick, const void *bytes, size_t size) {
    (void)size;
    fold_into_tick(*(const uint64_t *)bytes ^ amc_tick_number(tick));
}

static void note_tick(amc_tick *tick) {
    fold_into_tick(amc_tick_number(tick));
}

static void do_nothing(amc_simulation *simulation, amc_tick *tick) {
    (void)simulation, (void)tick;
}

static void publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                    amc_progress *progress) {
    (void)simulation, (void)tick, (void)buffer;
    progress->state_hash = running->result.tick_digest;
}

/* The hooks from here on run on the main thread. */

static void sync_frame(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                       double drawn_tick) {
    (void)simulation;
    fold(buffer != NULL);
    fold(seen->state_hash);
    fold_number(drawn_tick);
}

static bool allow(amc_simulation *simulation, const char *function) {
    (void)simulation, (void)function;
    return true;
}

static bool allow_snapshot(amc_simulation *simulation, const char *function,
                           const unsigned *unread) {
    (void)unread;
    return allow(simulation, function);
}

static void leave_alone(amc_simulation *simulation) {
    (void)simulation;
}

static void add_simulation(void) {
    static amc_simulation simulation = {
        .commands_applied = do_nothing,
        .step = do_nothing,
        .collect = do_nothing,
        .publish = publish,
        .finish = do_nothing,
        .sync = sync_frame,
        .before_snapshot = allow_snapshot,
        .before_restore = allow,
        .after_restore = leave_alone,
        .destroy = leave_alone,
    };
    simulation.manager = amc_manager_create(__func__, &(amc_manager_desc){.id = "Digest"}, NULL);
    amc_app_attach_simulation(amc_current_app(), &simulation);
}

static void take_message(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)size;
    fold(*(const uint64_t *)bytes);
}

static void take_post(void *user, const void *bytes, size_t size) {
    (void)user;
    running->result.posts++;
    fold((uintptr_t)bytes % _Alignof(max_align_t));
    fold(amc_hash_bytes(size, bytes, size));
}

static void note_cleanup(amc_control self) {
    (void)self;
    fold(amc_app_status().frames);
}

static amc_save read_and_fold(const char *name) {
    amc_save save = amc_save_read(name);
    fold(amc_hash_bytes(save.failed, save.bytes, save.size));
    return save;
}

static void load_profile(void) {
    memset(&profile, 0, sizeof profile);
    amc_save save = read_and_fold("profile");
    running->result.has_loaded = save.size == sizeof profile;
    if (running->result.has_loaded) memcpy(&profile, save.bytes, sizeof profile);
    if (!amc_action_bind("jump", &profile.jump)) amc_action_bind("jump", NULL);
    fold(amc_save_write("crashed", "maybe", 5));
}

static void inject_for_the_profile(void) {
    static const uint32_t characters[] = {'a', 0xEB, 0x65E5, 0x1F600, '\b'};
    static const amc_input_type types[] = {AMC_INPUT_TEXT,       AMC_INPUT_PRESS,
                                           AMC_INPUT_PRESS,      AMC_INPUT_RELEASE,
                                           AMC_INPUT_FOCUS_LOST, AMC_INPUT_FOCUS_GAINED};
    amc_input_event event = {AMC_INPUT_TEXT};
    event.character = characters[amc_rng_int(&main_luck, 0, 4)];
    amc_input_inject(&event);
    event.type = types[amc_rng_int(&main_luck, 0, 5)];
    event.button = (amc_button)amc_rng_int(&main_luck, AMC_KEY_A, AMC_KEY_B);
    amc_input_inject(&event);
}

/* Now and then the key that has just been pressed becomes the one that jumps. */
static void update_profile(game_result *result) {
    result->jumps += amc_action_pressed("jump");
    result->edits += amc_input_edit(profile.name, sizeof profile.name);
    amc_input_source pressed = amc_input_any_pressed();
    if (pressed && pressed != profile.jump.sources[0] && amc_random_int(0, 1)) {
        profile.jump.sources[0] = pressed;
        result->rebindings += amc_action_bind("jump", &profile.jump);
        amc_input_swallow(pressed);
    }
    if (amc_app_status().frames % 16 == 3)
        fold(amc_save_write("profile", &profile, sizeof profile));
    inject_for_the_profile();
}

static void save_profile(void *user) {
    if (!((game *)user)->has_profile) return;
    fold(amc_save_write("profile", &profile, sizeof profile));
    read_and_fold("profile");
}

static void initialize(void *user) {
    running = user;
    running->result = (game_result){0};
    main_luck.state = running->luck;
    tick_luck.state = ~running->luck;
    ticks_seen = 0;
    if (running->window) fake_display_add(&running->display);
    if (running->has_profile) load_profile();
    add_simulation();
    things = amc_manager_add(&(amc_manager_desc){.id = "Things"});
    amc_manager players = amc_manager_add(&(amc_manager_desc){.id = "Players"});
    player = amc_control_add(amc_controlee_add(players, NULL),
                             &(amc_control_desc){.refresh = refresh_player,
                                                 .receive = receive,
                                                 .message = take_message,
                                                 .input = AMC_ZEROED(uint64_t),
                                                 .state = AMC_ZEROED(uint64_t)});
}

static void meet_the_outside(void) {
    amc_input_event event = {
        .type = (amc_input_type)amc_rng_int(&main_luck, AMC_INPUT_PRESS, AMC_INPUT_RESIZE),
        .button = AMC_KEY_SPACE,
        .axis = AMC_AXIS_RIGHT_Y,
        .value = {amc_rng_range(&main_luck, 1, 900), amc_rng_range(&main_luck, 1, 600)}};
    if (event.type == AMC_INPUT_AXIS) event.value = amc_v2(event.value.x / 900, 0);
    amc_input_inject(&event);

    uint64_t post = amc_rng_bits(&main_luck);
    while (amc_rng_int(&main_luck, 0, 3) == 0)
        amc_mailbox_post(amc_app_mailbox(), &post, (size_t)amc_rng_int(&main_luck, 0, sizeof post));
    take_time(&main_luck);
}

static void act(void) {
    int choice = amc_random_int(0, 19);
    if (choice < 4) {
        amc_control_send(player, &running->result.main_digest, sizeof(uint64_t));
    } else if (choice < 7) {
        amc_control_add(
            amc_controlee_add(things, NULL),
            &(amc_control_desc){.attach = note_tick, .detach = note_tick, .cleanup = note_cleanup});
    } else if (choice < 10 && amc_manager_count(things)) {
        amc_controlee_remove(amc_manager_first(things));
    } else if (choice == 10) {
        amc_single_step();
    } else if (choice == 11) {
        amc_set_time_scale(amc_random_int(1, 2));
    } else if (choice > 14) {
        amc_set_paused(false);
    }
}

static void update(void *user, double dt) {
    game *self = user;
    amc_status status = amc_app_status();
    self->result.presses += amc_input_pressed(AMC_KEY_SPACE);
    self->result.paused_frames += amc_is_paused();
    self->result.frames_without_a_tick += status.ticks == ticks_seen;
    self->result.frames_with_several += status.ticks > ticks_seen + 1;
    ticks_seen = status.ticks;

    fold_number(dt);
    fold(status.ticks);
    fold(status.dropped_ticks);
    fold(digest_of_input());
    fold_number(amc_app_window_size(amc_current_app()).x);
    fold(*(const uint64_t *)amc_control_state(player));
    amc_control_set_input(player, &self->result.main_digest, sizeof(uint64_t));
    act();
    meet_the_outside();
    if (self->has_profile) update_profile(&self->result);
    if (self->on_update) self->on_update(self);
}

static void cleanup(void *user) {
    game *self = user;
    if (self->has_profile) fold(amc_save_remove("crashed"));
    self->result.status = amc_app_status();
}

amc_app_desc game_desc(game *self) {
    /* The game has an option of each type, so that the file's header holds them all. */
    static bool hard = true;
    static int level = -3;
    static uint64_t lives = 9;
    static double speed = 1.5;
    static const char *hero = "Zoë", *title;
    static const amc_option options[] = {{"hard", .flag = &hard},
                                         {"level", .integer = &level},
                                         {"lives", .natural = &lives},
                                         {"speed", .number = &speed},
                                         {"hero", .text = &hero},
                                         {"title", .text = &title},
                                         {0}};
    if (!self->settings.saves) self->settings.saves = AMC_SAVES_IN_MEMORY;
    return (amc_app_desc){.name = "game",
                          .initialize = initialize,
                          .update = update,
                          .closing = save_profile,
                          .cleanup = cleanup,
                          .mail = take_post,
                          .user = self,
                          .options = options,
                          .settings = self->settings};
}

void game_restore_at_once(game *self) {
    (void)self;
    if (amc_app_settings().stepper == AMC_STEPPER_STOCK) return;
    amc_snapshot now = amc_snapshot_take();
    assert_true(amc_snapshot_restore(now) && amc_snapshot_free(now));
}

int game_run(game *self) {
    amc_app_desc desc = game_desc(self);
    return self->system_clock ? amc_run(&desc) : driven_run(&desc);
}

game_result game_record(const char *path, uint64_t frames) {
    game live = {{.record = path, .clock = AMC_CLOCK_REAL, .frames = frames, .seed = 7}, .luck = 1};
    assert_int_equal(game_run(&live), 0);
    return live.result;
}

void assert_same_run(const game_result *a, const game_result *b) {
    assert_int_equal(a->status.frames, b->status.frames);
    assert_int_equal(a->status.ticks, b->status.ticks);
    assert_int_equal(a->status.dropped_ticks, b->status.dropped_ticks);
    assert_int_equal(a->status.state_hash, b->status.state_hash);
    assert_int_equal(a->tick_digest, b->tick_digest);
    assert_int_equal(a->main_digest, b->main_digest);
}
