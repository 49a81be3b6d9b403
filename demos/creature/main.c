/* amc-creature: a creature with three Controls walks until it starves.
 *
 * Its rates are per update and per tick, and ignore dt, so its life depends on the frame rate. A
 * game should scale its rates by dt, as docs/tutorial.md and demos/meadow do. */
#include "creature.h"

#include <amc/physics.h>

#include <inttypes.h>
#include <stdio.h>

static creature start = {.hunger = 20, .health = 20};
static double hunger_rate = 0.1, health_rate = 1.5, step = 0.1;

/* This is an update hook, so it runs on the main thread in every frame. */
static void grow_hungry(amc_control self, double dt) {
    (void)dt;
    creature *life = amc_controlee_data(amc_control_owner(self));
    life->hunger -= hunger_rate;
}

static void starve(amc_control self, double dt) {
    (void)dt;
    creature *life = amc_controlee_data(amc_control_owner(self));
    if (life->hunger < 0) life->health -= health_rate;
    if (life->health <= 0) amc_stop();
}

/* This is a refresh hook, so it runs on the physics thread in every tick. */
static void walk(amc_tick *tick) {
    const double *distance = amc_tick_input(tick);
    cpBodySetVelocity(amc_tick_body(tick), cpv(*distance / amc_tick_dt(tick), 0));
}

static void print_status(amc_controlee self) {
    const creature *life = amc_controlee_data(self);
    printf("update %" PRIu64 ": hunger %.1f, health %.1f, position %.1f\n", amc_app_status().frames,
           life->hunger, life->health, amc_controlee_position(self).x);
    fflush(stdout);
}

static void print_each_second(amc_manager self, double dt) {
    double now = amc_app_status().seconds + 1e-9;
    if (floor(now) > floor(now - dt)) print_status(amc_manager_first(self));
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_renderer_add(&(amc_renderer_desc){.title = "Creature", .background = 0x94683FFF});
    amc_manager herd = amc_manager_add(&(amc_manager_desc){
        .id = "CreatureManager", .late_update = print_each_second, .draw = draw_land});

    start.full_hunger = start.hunger;
    start.full_health = start.health;
    amc_controlee it = amc_controlee_add(
        herd, &(amc_controlee_desc){.data = AMC_COPY_OF(start), .cleanup = print_status});
    amc_body_add(it, &(amc_body_desc){.shape = amc_circle(1)});
    amc_control_add(it, &(amc_control_desc){.name = "hunger", .update = grow_hungry});
    amc_control_add(it,
                    &(amc_control_desc){.name = "health", .update = starve, .draw = draw_creature});
    amc_control_add(
        it, &(amc_control_desc){.name = "walk", .refresh = walk, .input = AMC_COPY(double, step)});

    amc_camera_set_zoom(80);
    amc_camera_follow(it, 0);
}

int main(int argc, char **argv) {
    static const amc_option options[] = {
        {"hunger", "at the start", .number = &start.hunger, .min = 0, .max = 1e6},
        {"health", "at the start", .number = &start.health, .min = 0.001, .max = 1e6},
        {"hunger-rate", "lost in each update", .number = &hunger_rate, .min = 0, .max = 1e6},
        {"health-rate", "lost in each starving update", .number = &health_rate, .min = 0,
         .max = 1e6},
        {"step", "units walked in each tick", .number = &step, .min = 0, .max = 10},
        {0},
    };
    return amc_run(&(amc_app_desc){.summary = "A creature walks until it starves.",
                                   .initialize = initialize,
                                   .settings.fps = 60,
                                   .options = options,
                                   .argc = argc,
                                   .argv = argv});
}
