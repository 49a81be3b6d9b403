/* A round of the monkey: a live run that is recorded, and then its replay, in which every call must
 * have the same result. */
#include "monkey.h"

#include <SDL.h>

enum { FRAMES = 240, PICTURE_EVERY = 8, WIDTH = 64, HEIGHT = 48 };

/* More Controlees than this in a Manager would make a round slower, and no more varied. */
enum { CROWD = 16 };

/* A round goes through these stages for each frame. */
typedef enum round_stage { TURNS, RESET, FRAME, STEPS, PICTURE } round_stage;

/* Snapshots hold all of this, the loop's own place included, so the loop goes on from wherever a
 * snapshot was taken. */
typedef struct playground {
    monkey pair[2];
    /* This is null if amc's own rasteriser draws the last picture, for a screenshot. */
    SDL_Renderer *lent;
    /* The monkey has this many turns in each place in each frame. With few, bodies are left alone
     * for long enough to fall asleep. */
    int liveliness;
    /* So many frames in a thousand are stepped, or give way to a reset. */
    int stepping;
    bool is_pixel_art;
    amc_body pen;
    amc_control courier;
    travel_plan travels;

    int frames_played;
    round_stage stage;
    /* FRAME and STEPS are over once amc's count of frames has reached this. */
    uint64_t due_frames;
} playground;

static playground ground;

/* Each frame's message gives the physics thread's monkey its turns, and the handles that the main
 * thread's monkey knows. */
static void receive_handles(amc_tick *tick, const void *bytes, size_t size) {
    observe(&ground.pair[1], "the tick's number", (double)amc_tick_number(tick));
    observe(&ground.pair[1], "the ticks' random stream", amc_random(0, 1));
    memcpy(ground.pair[1].handles, bytes, size);
    monkey_refill(&ground.pair[1], ground.liveliness);
}

/* Puts back whatever the monkey needs and has removed. */
static void restock(monkey *m) {
    amc_physics_desc physics = any_physics_desc(m);
    if (!amc_manager_find("PhysicsManager").id) amc_physics_add(&physics);
    amc_manager keeper = amc_manager_find("keeper");
    if (!keeper.id) keeper = amc_manager_add(&(amc_manager_desc){.id = "keeper"});
    if (!amc_manager_is_alive((amc_manager){any_handle(m, MANAGERS)}) && odds_of(m, 300)) {
        amc_manager_desc desc = any_manager_desc(m);
        amc_manager_add(&desc);
    }
    if (!amc_control_is_alive(ground.courier)) {
        ground.courier = amc_control_add(amc_controlee_add(keeper, NULL),
                                         &(amc_control_desc){.receive = receive_handles});
    }
    if (!amc_body_is_alive(ground.pen)) {
        amc_vec2 corners[] = {{-7, -7}, {7, -7}, {7, 7}, {-7, 7}, {-7, -7}};
        ground.pen = add_body(
            keeper, amc_v2(0, 0),
            (amc_body_desc){AMC_BODY_STATIC, amc_chain(corners, 5, 0.5), .material.friction = 0.8});
    }
    amc_manager crowded = {any_handle(m, MANAGERS)};
    while (amc_manager_count(crowded) > CROWD) amc_controlee_remove(amc_manager_first(crowded));
    amc_control_send(ground.courier, m->handles, sizeof m->handles);
    if (amc_is_paused() && odds_of(m, 600)) amc_set_paused(false);
    if (odds_of(m, 100)) amc_set_time_scale(1);
}

static void initialize(void *user) {
    CHECK(amc_snapshot_include(&ground, sizeof ground), "%s", amc_last_error());
    include_hook_counts();
    traveller_start(ground.travels);
    amc_renderer_add(&(amc_renderer_desc){.width = WIDTH,
                                          .height = HEIGHT,
                                          .lent = ground.lent,
                                          .virtual_width = ground.is_pixel_art ? WIDTH / 3 : 0,
                                          .virtual_height = ground.is_pixel_art ? HEIGHT / 4 : 0,
                                          .whole_scale = ground.is_pixel_art,
                                          .snap_to_pixels = ground.is_pixel_art});
    amc_camera_set_zoom(4);
    restock(ground.pair);
    monkey_refill(ground.pair, 20);
    for (int i = 0; i < 20; i++) monkey_app().initialize(user);
}

/* Removes the bodies of the Controls that the monkey knows, and checks that each Control hears the
 * end of all its contacts. */
static void wind_down(void) {
    monkey *m = ground.pair;
    monkey_refill(m, 0);
    amc_set_paused(false);
    amc_set_time_scale(1);
    amc_control bereft[REMEMBERED];
    amc_body bodies[REMEMBERED] = {0};
    for (size_t i = 0; i < REMEMBERED; i++) {
        bereft[i].id = m->handles[CONTROLS][i];
        bodies[i] = amc_body_of(amc_control_owner(bereft[i]));
        amc_body_remove(bodies[i]);
    }
    /* A body can be read until the frame that sees it gone. */
    for (size_t i = 0; i < REMEMBERED; i++) {
        while (amc_body_owner(bodies[i]).id) {
            if (!amc_frame()) return;
        }
        if (bodies[i].id && amc_control_is_alive(bereft[i])) check_contacts_ended(bereft[i]);
    }
}

static void take_turns_between_frames(monkey *m) {
    monkey_refill(m, ground.liveliness);
    for (int i = 0; i < ground.liveliness; i++) take_turn(BETWEEN_FRAMES);
    restock(m);
    amc_application app = amc_app_current();
    if (odds_of(m, 100))
        CHECK(amc_app_switch((amc_application){0}) && amc_app_switch(app), "a switch failed");

    ground.stage = !odds_of(m, ground.stepping) ? FRAME : odds_of(m, 20) ? RESET : STEPS;
    bool is_double = ground.stage == STEPS && odds_of(m, 200);
    ground.due_frames = amc_app_status().frames + (is_double ? 2 : 1);
}

static void take_picture(monkey *m) {
    if (ground.lent && ground.frames_played % PICTURE_EVERY == 0) {
        monkey_refill(m, 3);
        amc_sdl_draw();
    }
    ground.frames_played++;
    ground.stage = TURNS;
}

/* Returns false once the Application has stopped. */
static bool run_stage(monkey *m) {
    bool runs_frames = ground.stage == FRAME || ground.stage == STEPS;
    uint64_t frames_left = runs_frames ? ground.due_frames - amc_app_status().frames : 0;
    traveller_begin_stage(frames_left == 1);
    if (frames_left) return ground.stage == FRAME ? amc_frame() : amc_step(frames_left);

    if (ground.stage == TURNS) {
        take_turns_between_frames(m);
    } else if (ground.stage == RESET) {
        /* A snapshot that is still to be taken comes first, so nothing may have changed yet. */
        if (!amc_reset(m->digest)) return false;
        ground.stage = PICTURE;
    } else {
        take_picture(m);
    }
    return true;
}

static bool play(int frames) {
    while (ground.frames_played < frames) {
        if (!run_stage(ground.pair)) return false;
        traveller_end_stage(ground.pair);
    }
    return true;
}

/* Returns a digest of every result on both sides. */
static uint64_t run_app(const playground *start, amc_settings settings, int frames) {
    ground = *start;
    monkeys_release(ground.pair);
    journals_open();
    amc_app_desc desc = monkey_app();
    desc.initialize = initialize;
    desc.settings = settings;
    open_app(desc);
    bool is_running = play(frames);
    traveller_stop();
    if (is_running && odds_of(ground.pair, 500)) wind_down();

    monkey_refill(ground.pair, 5);
    ground.pair->closing = true;
    int status = amc_close();
    CHECK(status == has_failed_the_run(), "the %s closed with status %d: %s",
          settings.replay ? "replay" : "run", status, monkey_last_complaint());
    check_hooks_balance();
    check_resources_released();
    monkeys_release(NULL);
    return journals_close();
}

static void find_foreign_handles(amc_settings settings, monkey *m) {
    uint64_t *foreign = m->foreign;
    open_app((amc_app_desc){.settings = settings});
    amc_physics_add(NULL);
    amc_manager manager = amc_manager_add(NULL);
    amc_body body = add_body(manager, amc_v2(0, 0), (amc_body_desc){0});
    for (size_t kind = 0; kind < KINDS; kind++) foreign[kind] = body.id;
    foreign[MANAGERS] = manager.id;
    foreign[CONTROLEES] = amc_body_owner(body).id;
    if (amc_app_settings().stepper != AMC_STEPPER_STOCK) m->foreign_snapshot = amc_snapshot_take();
    if (m->foreign_snapshot.id) count_restorable_round();
    close_app();
}

static amc_settings any_settings(stress_round *round) {
    static const double rates[] = {20, 60, 60, 120}, frame_rates[] = {500, 2000};
    static const size_t caps[] = {0, 0, 0, 0, 40};
    amc_rng *rng = &round->rng;
    amc_settings settings = chance(rng, 0.2)
                                ? round_settings(round, AMC_CLOCK_REAL, 1000)
                                : round_settings(round, AMC_CLOCK_LOCKSTEP, ONE_OF(rng, rates));
    settings.single_thread = chance(rng, 0.4);
    settings.fps = ONE_OF(rng, frame_rates);
    settings.max_commands = ONE_OF(rng, caps);
    settings.max_events = ONE_OF(rng, caps);
    return settings;
}

void stress_monkey(stress_round *round) {
    static const double spites[] = {0, 0.003, 0.02, 0.02, 0.1}, excesses[] = {0, 0.02, 0.1, 0.3};
    amc_rng *rng = &round->rng;
    amc_settings settings = any_settings(round);
    playground start = {.liveliness = 1 << amc_rng_int(rng, 0, 3)};
    static const int steppings[] = {0, 0, 300, 1000};
    if (settings.clock == AMC_CLOCK_LOCKSTEP) start.stepping = ONE_OF(rng, steppings);
    start.is_pixel_art = chance(rng, 0.3);
    start.pair[0].spite = ONE_OF(rng, spites);
    start.pair[0].excess = ONE_OF(rng, excesses);
    start.pair[0].focus = chance(rng, 0.5) ? 400 : 950;
    int frames = round->quick ? FRAMES / 4 : FRAMES;
    start.travels = (travel_plan){amc_rng_bits(rng), round->quick ? frames : 2 * frames};
    start.pair[0].has_belongings = chance(rng, round->stepper == AMC_STEPPER_STOCK ? 0.8 : 0.3);
    start.pair[0].compares_reruns = settings.clock == AMC_CLOCK_LOCKSTEP && chance(rng, 0.8);
    prepare_levels(round);
    find_foreign_handles(settings, start.pair);
    start.pair[1] = start.pair[0];
    for (size_t side = 0; side < 2; side++) start.pair[side].rng.state = amc_rng_bits(rng);

    SDL_Surface *canvas =
        SDL_CreateRGBSurfaceWithFormat(0, WIDTH, HEIGHT, 32, SDL_PIXELFORMAT_ARGB8888);
    if (chance(rng, 0.7)) start.lent = SDL_CreateSoftwareRenderer(canvas);
    settings.screenshot = start.lent ? NULL : round->picture;
    settings.replay = round->replay;
    settings.record = round->replay ? NULL : round->recording;
    amc_log_set_hook(monkey_hear, NULL);
    rely_on_recording(settings.clock == AMC_CLOCK_REAL);
    uint64_t live = run_app(&start, settings, frames);

    if (!settings.replay) settings.replay = settings.record;
    settings.record = NULL;
    settings.single_thread = chance(rng, 0.7);
    settings.stall_ms = 0;
    CHECK(run_app(&start, settings, frames) == live, "a call had another result in the replay");
    if (start.lent) SDL_DestroyRenderer(start.lent);
    SDL_FreeSurface(canvas);
    check_that_reruns_were_compared();
}
