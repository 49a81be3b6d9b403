#include "scene.h"

#include <amc/internal/hash.h>

amc_manager scene_manager(void) {
    return amc_manager_find("Scene");
}

static void see(double value) {
    uint64_t *digest = amc_manager_data(scene_manager());
    if (digest) *digest = amc_hash_double(*digest, value);
}

static void see_contact(amc_control self, const amc_contact *contact) {
    (void)self;
    if (scene_manager().id) see(contact->impulse + contact->point.x);
}

static void age(amc_control self, double dt) {
    (void)dt;
    int *frames_left = amc_control_data(self);
    see(amc_controlee_position(amc_control_owner(self)).y);
    if (--*frames_left == 0) amc_controlee_remove(amc_control_owner(self));
}

static void add_box(amc_manager scene, amc_vec2 at, int frames_to_live) {
    amc_controlee box = amc_controlee_add(scene, &(amc_controlee_desc){.position = at});
    amc_body_add(box, &(amc_body_desc){.shape = amc_box(0.8, 0.8), .material.friction = 0.6});
    amc_control_add(box, &(amc_control_desc){.data = AMC_COPY_OF(frames_to_live),
                                             .update = age,
                                             .contact_begin = see_contact});
}

static void push(amc_tick *tick) {
    double direction = amc_input_held(AMC_KEY_RIGHT) - amc_input_held(AMC_KEY_LEFT);
    double *pushes = amc_tick_state(tick);
    *pushes += direction * amc_random(0.1, 0.3) + amc_input_pressed(AMC_KEY_RIGHT);
    if (direction != 0) cpBodySetVelocity(amc_tick_body(tick), cpv(direction * 4, 0));
}

static void see_pushes(amc_control self, double dt) {
    (void)dt;
    see(*(const double *)amc_control_state(self));
}

static void rain(amc_manager self, double dt) {
    see(dt);
    if (amc_random_int(0, 15)) return;
    double x = amc_random(-6, 6);
    add_box(self, amc_v2(x, 2), amc_random_int(40, 200));
}

void scene_add(void *unused) {
    (void)unused;
    if (!amc_manager_find("PhysicsManager").id)
        amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
    amc_manager scene =
        amc_manager_add(&(amc_manager_desc){"Scene", AMC_ZEROED(uint64_t), .update = rain});
    amc_body_add(amc_controlee_add(scene, &(amc_controlee_desc){.position = {0, -0.5}}),
                 &(amc_body_desc){AMC_BODY_STATIC, amc_box(400, 1), .material.friction = 1});
    for (int i = 0; i < 6; i++) add_box(scene, amc_v2(2 + i % 3, i < 3 ? 0.4 : 1.2), INT32_MAX);
    amc_controlee ball = amc_controlee_add(scene, &(amc_controlee_desc){.position = {0, 0.5}});
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(0.5)});
    amc_control_add(ball, &(amc_control_desc){
                              .state = AMC_ZEROED(double), .refresh = push, .update = see_pushes});
}

void scene_open(amc_settings settings) {
    assert_true(amc_open(&(amc_app_desc){scene_add, .settings = settings}));
}

uint64_t scene_digest(void) {
    amc_status status = amc_app_status();
    uint64_t digest = *(const uint64_t *)amc_manager_data(scene_manager());
    digest = amc_hash_word(amc_hash_word(digest, status.frames), status.ticks);
    return amc_hash_word(amc_hash_double(digest, status.seconds), status.state_hash);
}

uint64_t scene_run(int frames) {
    run_frames(frames);
    return scene_digest();
}
