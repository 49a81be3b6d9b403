/* Each enemy is a state machine. A beetle walks until it sees the hero, and then hops and charges.
 * A bat hangs until the hero comes under it, and then swoops. */
#include "quest.h"

static const amc_state WALKING, STARTLED, CHARGING, HANGING, SWOOPING;

/* Returns what is first on a line from a Controlee. */
static amc_controlee look(amc_controlee from, double x, double y) {
    amc_query_filter others = {.skip_body = amc_body_of(from)};
    amc_vec2 eye = amc_vec2_add(amc_body_position(others.skip_body), amc_v2(0, -0.4));
    return amc_query_ray(eye, amc_vec2_add(eye, amc_v2(x, y)), &others).controlee;
}

/* Moves a beetle the way that it faces, and turns it round at a wall or a cliff. Returns whether it
 * sees the hero. */
static bool crawl(amc_machine *beetle, double speed) {
    double facing = amc_controlee_transform(beetle->owner).scale.x;
    amc_body_set_velocity_x(amc_body_of(beetle->owner), facing * speed);
    bool sees_hero = look(beetle->owner, 6 * facing, 0).id == the_quest()->hero.id;
    bool at_wall = !sees_hero && look(beetle->owner, 0.7 * facing, 0).id;
    if (!at_wall && look(beetle->owner, 1.6 * facing, -0.7).id) return sees_hero;
    amc_controlee_set_scale(beetle->owner, amc_v2(-facing, 1));
    return false;
}

static void walk(amc_machine *beetle, double dt) {
    (void)dt;
    if (crawl(beetle, 1.5)) amc_machine_change(beetle, &STARTLED);
    if (has_fallen(beetle->owner)) amc_controlee_remove(beetle->owner);
}

static void startle(amc_machine *beetle) {
    show_state(beetle);
    amc_body_set_velocity(amc_body_of(beetle->owner), amc_v2(0, 7));
}

static void charge(amc_machine *beetle, double dt) {
    (void)dt;
    crawl(beetle, 5);
}

static void hang(amc_machine *bat, double dt) {
    (void)dt;
    amc_vec2 prey = amc_controlee_position(the_quest()->hero);
    amc_vec2 way = amc_vec2_sub(prey, amc_controlee_position(bat->owner));
    if (bat->seconds < 1 || fabs(way.x) > 4 || way.y > 0 || way.y < -9) return;
    amc_tween_add(bat->owner,
                  &(amc_tween_desc){AMC_TWEEN_POSITION, prey, .seconds = 1.2,
                                    .easing = AMC_EASE_IN_OUT_SINE, .back_and_forth = true});
    amc_machine_change(bat, &SWOOPING);
}

/* This rule ends the states that last for a set time. */
static const amc_state *next_state(const amc_machine *enemy) {
    if (enemy->state == &STARTLED && enemy->seconds > 0.5) return &CHARGING;
    if (enemy->state == &CHARGING && enemy->seconds > 1.5) return &WALKING;
    if (enemy->state == &SWOOPING && enemy->seconds > 2.4) return &HANGING;
    return NULL;
}

static const amc_state WALKING = {"walking", show_state, walk};
static const amc_state STARTLED = {"startled", startle};
static const amc_state CHARGING = {"charging", show_state, charge};
static const amc_state HANGING = {"hanging", show_state, hang};
static const amc_state SWOOPING = {"swooping", show_state};

void add_beetle(const amc_level_object *object, void *user) {
    (void)user;
    amc_machine_add(object->controlee, &(amc_machine_desc){&WALKING, next_state});
}

void add_bat(const amc_level_object *object, void *user) {
    (void)user;
    amc_machine_add(object->controlee, &(amc_machine_desc){&HANGING, next_state});
}
