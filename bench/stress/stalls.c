/* Random sleeps wherever the threads meet. A small game is played under them with live input, and
 * must then repeat exactly: from its recording on two threads and on one or, in lockstep, from its
 * seed alone. */
#include "stress.h"

#include <inttypes.h>

enum { HZ = 240, CRATES = 40, MOST_FRAMES = 150 };

/* A history holds digests of all that the hooks of each thread saw. */
typedef struct history {
    uint64_t frames, by_frame[MOST_FRAMES];
    uint64_t main, ticks;
} history;

typedef struct game {
    amc_manager crates;
    history seen;
    /* A repeat is compared with this history. It is null in the first run. */
    const history *first;
} game;

static game play;

static void see(double value) {
    play.seen.main = mix(play.seen.main, value);
    count_operations(1);
}

static void kick(amc_control self, const amc_contact *contact) {
    see(contact->impulse + (double)contact->tick);
    if (contact->impulse > 3)
        amc_body_apply_impulse(amc_body_of(amc_control_owner(self)), amc_v2(0, 1));
}

static void part(amc_control self, const amc_contact *contact) {
    see(amc_controlee_position(amc_control_owner(self)).x + (double)contact->tick);
}

static void steer(amc_control self, double dt) {
    amc_transform drawn = amc_controlee_transform(amc_control_owner(self));
    see(drawn.position.x + drawn.position.y + drawn.angle);
    see(*(const double *)amc_control_state(self));
    amc_control_set_input(self, &(double){-drawn.position.x * (1 + dt)}, sizeof(double));
}

static void drive(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    double pull = *(const double *)amc_tick_input(tick) + amc_random(-1, 1);
    if (amc_input_held(AMC_KEY_SPACE)) cpBodySetForce(body, cpv(pull, amc_input_mouse().y));
    *(double *)amc_tick_state(tick) += pull;
    play.seen.ticks = mix(play.seen.ticks, pull + cpBodyGetPosition(body).y);
    if (amc_random(0, 1) < 0.002) amc_tick_remove(tick, body);
}

static void adopt(amc_controlee crate) {
    amc_control_add(crate, &(amc_control_desc){.update = steer,
                                               .contact_begin = kick,
                                               .contact_end = part,
                                               .refresh = drive,
                                               .input = AMC_ZEROED(double),
                                               .state = AMC_ZEROED(double)});
}

static amc_spawn_desc crate_at(double x) {
    return (amc_spawn_desc){{x, amc_random(0.5, 5)},
                            .body = {.shape = amc_box(0.8, 0.8), .material.friction = 0.6},
                            .adopt = adopt};
}

static void drop_crate(double x) {
    amc_spawn_desc desc = crate_at(x);
    amc_body crate = add_body(play.crates, desc.position, desc.body);
    adopt(amc_body_owner(crate));
    amc_hit near = amc_query_nearest(desc.position, 2, &(amc_query_filter){.skip_body = crate});
    if (near.body.id)
        amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, crate, near.body, .break_force = 60});
}

static void rain(amc_tick *tick) {
    if (!amc_input_pressed(AMC_KEY_SPACE)) return;
    amc_spawn_desc desc = crate_at(amc_random(-4, 4));
    amc_tick_spawn(tick, &desc);
}

static void mail(void *user, const void *bytes, size_t size) {
    (void)user;
    (void)size;
    drop_crate(*(const double *)bytes);
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(
        &(amc_physics_desc){.gravity = {0, -40}, .sleep_after = amc_random_int(0, 1) * 0.05});
    add_pen(amc_manager_add(NULL), 5);
    play.crates = amc_manager_add(&(amc_manager_desc){.refresh = rain});
    for (int i = 0; i < CRATES; i++) drop_crate(amc_random(-4, 4));
}

static void update(void *user, double dt) {
    (void)user;
    amc_status status = amc_app_status();
    history *seen = &play.seen;
    seen->main = mix(seen->main ^ status.state_hash, dt + (double)status.ticks);
    seen->by_frame[seen->frames] = seen->main;
    CHECK(!play.first || play.first->by_frame[seen->frames] == seen->main,
          "the repeat differs by frame %" PRIu64 ", which sees tick %" PRIu64, status.frames,
          status.ticks);
    seen->frames++;

    if (amc_input_pressed(AMC_KEY_P)) amc_single_step();
    if (amc_input_released(AMC_KEY_P)) amc_set_paused(false);
    if (amc_input_pressed(AMC_KEY_T)) amc_set_time_scale(amc_random(0.5, 4));
    amc_controlee oldest = amc_manager_first(play.crates);
    if (amc_input_pressed(AMC_KEY_R) && oldest.id) amc_controlee_remove(oldest);
    if (amc_input_pressed(AMC_KEY_J) && oldest.id) amc_controlee_set_position(oldest, amc_v2(0, 6));
}

static void act_as_player(amc_rng *player) {
    static const amc_button keys[] = {AMC_KEY_SPACE, AMC_KEY_SPACE, AMC_KEY_P,
                                      AMC_KEY_T,     AMC_KEY_R,     AMC_KEY_J};
    amc_button key = amc_input_held(AMC_KEY_P) ? AMC_KEY_P : ONE_OF(player, keys);
    amc_input_inject(
        &(amc_input_event){amc_input_held(key) ? AMC_INPUT_RELEASE : AMC_INPUT_PRESS, key});
    double x = amc_rng_range(player, -4, 4);
    amc_input_inject(&(amc_input_event){AMC_INPUT_MOUSE, .value = {0, x}});
    if (chance(player, 0.2)) amc_mailbox_post(amc_app_mailbox(), &x, sizeof x);
}

static history run_game(amc_settings settings, amc_rng player, const history *first) {
    play = (game){.first = first};
    open_app((amc_app_desc){initialize, update, .mail = mail, .settings = settings});
    while (amc_frame()) {
        if (!settings.replay) act_as_player(&player);
    }
    close_app();
    CHECK(!first || (play.seen.frames == first->frames && play.seen.main == first->main &&
                     play.seen.ticks == first->ticks),
          "the repeat ended differently");
    return play.seen;
}

void stress_stalls(stress_round *round) {
    static const double frame_rates[] = {HZ / 2.0, HZ, 1000}, stalls[] = {0.3, 3, 15};
    bool lockstep = chance(&round->rng, 0.2);
    amc_settings settings =
        round_settings(round, lockstep ? AMC_CLOCK_LOCKSTEP : AMC_CLOCK_REAL, HZ);
    settings.single_thread = false;
    settings.fps = ONE_OF(&round->rng, frame_rates);
    settings.stall_ms = ONE_OF(&round->rng, stalls);
    settings.frames = round->quick ? MOST_FRAMES / 5 : MOST_FRAMES;
    settings.replay = round->replay;
    settings.record = round->replay ? NULL : round->recording;
    rely_on_recording(!lockstep);
    history first = run_game(settings, round->rng, NULL);

    if (!lockstep && !settings.replay) settings.replay = settings.record;
    settings.record = NULL;
    settings.stall_ms = 0.3;
    run_game(settings, round->rng, &first);
    settings.stall_ms = 0;
    settings.single_thread = true;
    run_game(settings, round->rng, &first);
}
