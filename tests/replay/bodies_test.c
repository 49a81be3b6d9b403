/* Replay with the physics library: what the main thread reads of the bodies repeats, drawn poses
 * included. */
#include "support/fixture.h"
#include "support/program.h"

#include <amc/internal/hash.h>
#include <amc/physics.h>

typedef struct result {
    uint64_t digest;
    int contacts, spawns;
    amc_status status;
} result;

static result run;
static amc_manager balls;

static void fold(double number) {
    run.digest = amc_hash_double(run.digest, number);
}

static void touch(amc_control self, const amc_contact *contact) {
    run.contacts++;
    fold((double)contact->tick + contact->impulse);
    fold(amc_controlee_position(amc_control_owner(self)).x);
    if (amc_random_int(0, 9) == 0) amc_controlee_remove(amc_control_owner(self));
}

static void listen(amc_controlee ball) {
    amc_control_add(ball, &(amc_control_desc){.contact_begin = touch, .contact_end = touch});
}

static void adopt(amc_controlee ball) {
    run.spawns++;
    listen(ball);
}

static amc_body_desc ball_desc(void) {
    return (amc_body_desc){.shape = amc_circle(0.5),
                           .material = {.friction = 0.5, .elasticity = 0.8},
                           .velocity = {amc_random(-30, 30), amc_random(-30, 30)}};
}

static void spawn(amc_tick *tick) {
    if (amc_random_int(0, 7) == 0)
        amc_tick_spawn(tick, &(amc_spawn_desc){.body = ball_desc(), .adopt = adopt});
}

static void initialize(void *user) {
    (void)user;
    static const amc_vec2 room[] = {{-4, -4}, {4, -4}, {4, 4}, {-4, 4}, {-4, -4}};
    run = (result){0};
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.02});
    amc_body_add(amc_controlee_add(amc_manager_add(&(amc_manager_desc){.id = "Room"}), NULL),
                 &(amc_body_desc){AMC_BODY_STATIC, amc_chain(room, 5, 1)});
    balls = amc_manager_add(&(amc_manager_desc){.id = "Balls", .refresh = spawn});
}

static void update(void *user, double dt) {
    (void)user;
    amc_vec2 point = amc_v2(amc_random(-2, 2), amc_random(-2, 2));
    amc_body_desc desc = ball_desc();
    amc_controlee added = amc_controlee_add(balls, &(amc_controlee_desc){.position = point});
    amc_body_add(added, &desc);
    listen(added);

    for (amc_controlee ball = amc_manager_first(balls); ball.id; ball = amc_controlee_next(ball))
        fold(amc_controlee_position(ball).y + amc_body_velocity(amc_body_of(ball)).x);
    amc_hit hit = amc_query_pick(point, 2, NULL);
    if (!hit.body.id || amc_body_type_of(hit.body) != AMC_BODY_DYNAMIC) return;
    amc_body_apply_impulse(hit.body, amc_v2(hit.distance, 1000 * dt));
    if (amc_random_int(0, 4) == 0) amc_controlee_set_position(hit.controlee, point);
}

static void cleanup(void *user) {
    (void)user;
    run.status = amc_app_status();
}

static result run_with(amc_settings settings) {
    amc_app_desc desc = {
        .initialize = initialize, .update = update, .cleanup = cleanup, .settings = settings};
    assert_int_equal(amc_run(&desc), 0);
    return run;
}

static void bodies_on_racing_threads_replay_on_two_and_on_one(void **state) {
    (void)state;
    const char *path = scratch_path("run.amcr");
    for (uint64_t seed = 0; seed < 4; seed++) {
        result live = run_with((amc_settings){.record = path,
                                              .clock = AMC_CLOCK_REAL,
                                              .hz = 1000,
                                              .fps = seed % 2 ? 1500 : 400,
                                              .frames = 100,
                                              .stall_ms = 2,
                                              .seed = seed});
        assert_true(live.contacts > 0);
        for (int single = 0; single < 2; single++) {
            result again = run_with((amc_settings){.replay = path, .single_thread = single});
            assert_int_equal(again.status.ticks, live.status.ticks);
            assert_int_equal(again.status.state_hash, live.status.state_hash);
            assert_int_equal(again.spawns, live.spawns);
            assert_int_equal(again.digest, live.digest);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {app_test(bodies_on_racing_threads_replay_on_two_and_on_one)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
