#include "episode.h"

#include <amc/internal/hash.h>
#include <amc/physics.h>

#include <string.h>

/* The last contacts of an episode end after its Manager has gone. */
static void note(double value) {
    amc_manager manager = amc_manager_find("Episode");
    uint64_t *digest = manager.id ? amc_manager_data(manager) : NULL;
    if (digest) *digest = amc_hash_double(*digest, value);
}

static void note_contact(amc_control self, const amc_contact *contact) {
    (void)self;
    note((double)contact->tick + contact->point.x + contact->impulse);
}

static void note_message(amc_control self, const void *bytes, size_t size) {
    (void)self;
    double value;
    memcpy(&value, bytes, size);
    note(value);
}

static void adopt(amc_controlee spawned) {
    note(amc_controlee_position(spawned).y);
}

static void jostle(amc_tick *tick) {
    amc_body body = amc_tick_own_body(tick);
    double number = (double)amc_tick_number(tick);
    amc_tick_apply_force(tick, body, amc_v2(amc_random(-9, 9) + 5 * amc_sin(number / 9), 0));
    double room = amc_tick_query_ray(tick, amc_v2(-5, 0.7), amc_v2(5, 0.7), NULL).distance;
    amc_tick_send(tick, &room, sizeof room);
    if (amc_tick_number(tick) % 20 == 0) {
        amc_tick_spawn(tick, &(amc_spawn_desc){{amc_random(-3, 3), 5},
                                               .body.shape = amc_circle(0.2),
                                               .adopt = adopt});
    }
}

static void walk(amc_control self, double dt) {
    (void)dt;
    amc_controlee owner = amc_control_owner(self);
    amc_status status = amc_app_status();
    amc_body_set_velocity_x(amc_body_of(owner), amc_random(-1, 3));
    note(status.seconds + (double)(status.frames + status.ticks + status.bodies));
    note(amc_query_nearest(amc_v2(0, 3), 9, NULL).distance);
}

static void fire(amc_tween self) {
    note(amc_controlee_position(amc_tween_owner(self)).x);
}

static amc_controlee add(amc_manager manager, double x, double y, amc_body_desc body) {
    amc_controlee added = amc_controlee_add(manager, &(amc_controlee_desc){.position = {x, y}});
    body.material.friction = 0.7;
    amc_body_add(added, &body);
    return added;
}

static void add_ground(amc_manager manager) {
    static const uint32_t cells[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    amc_grid_add(amc_controlee_add(manager, &(amc_controlee_desc){.position = {-6, 0}}),
                 &(amc_grid_desc){{.columns = 12, .rows = 1}, cells, .material.friction = 0.7});
}

/* The lift is the PhysicsManager's, which outlasts an episode. */
static void add_lift(void) {
    amc_controlee lift = add(amc_manager_find("PhysicsManager"), 3, 3,
                             (amc_body_desc){AMC_BODY_KINEMATIC, amc_box(1, 0.2)});
    amc_tween_add(lift, &(amc_tween_desc){AMC_TWEEN_POSITION, .to = {-3, 3}, .seconds = 0.7,
                                          .repeats = AMC_FOREVER, .back_and_forth = true});
    amc_timer_add(lift, &(amc_timer_desc){0.13, fire, AMC_FOREVER});
}

void episode_build(void) {
    amc_manager manager =
        amc_manager_add(&(amc_manager_desc){.id = "Episode", .data = AMC_ZEROED(uint64_t)});
    add_ground(manager);
    add_lift();
    amc_controlee last = {0};
    for (int i = 0; i < 7; i++) {
        amc_controlee next =
            add(manager, i - 2 + amc_random(0, 0.1), amc_random(0.5, 2),
                (amc_body_desc){.shape = i % 2 ? amc_box(0.7, 0.5) : amc_circle(0.3)});
        amc_control_add(next, &(amc_control_desc){.refresh = i == 0 ? jostle : NULL,
                                                  .message = note_message,
                                                  .contact_begin = note_contact,
                                                  .contact_end = note_contact});
        if (i == 1)
            amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, amc_body_of(last), amc_body_of(next)});
        last = next;
    }
    amc_control_add(add(manager, -4, 1, (amc_body_desc){AMC_BODY_MOVER, amc_box(0.5, 1)}),
                    &(amc_control_desc){.update = walk});
}

void episode_add_physics(void *user) {
    (void)user;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
}

void episode_initialize(void *user) {
    episode_add_physics(user);
    episode_build();
}

uint64_t episode_digest(void) {
    const uint64_t *digest = amc_manager_data(amc_manager_find("Episode"));
    return amc_hash_word(*digest, amc_app_status().state_hash);
}
