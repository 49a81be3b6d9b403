/* A small game that knows nothing of the tools, and has whichever fault --plant names. Without one
 * it is sound: a ball runs and jumps among ants, shoots, pauses, and
 * quits on Escape or Alt+F4. */
#include <amc/action.h>
#include <amc/physics.h>
#include <amc/render.h>
#include <amc/save.h>

#include "platform/clock.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* clang-format off */
enum plant {
    NOTHING, REFRESH_SPIKE, PRE_SOLVE_SPIKE, UPDATE_SPIKE, DRAW_SPIKE, SLOW_UPDATE,
    CRASH, DRAW_CRASH, SLOW_DEATH, NARROW, TRIGGER, LONG_FRAME, HANG, LEAK, SHOT_LEAK, LATE_CLOCK, STUCK, RESET,
    WALL_CLOCK, DRIFT, SHARED, LOGGED_ERROR, STATUS, NO_ARGUMENTS, NO_PHYSICS, EPISODES,
    LATE_POST, SAVED_NAME, AWAY, SMALL_SCREEN, MENU
};
static const char *const PLANTS[] = {
    "nothing", "refresh-spike", "pre-solve-spike", "update-spike", "draw-spike", "slow-update",
    "crash", "draw-crash", "slow-death", "narrow", "trigger", "long-frame", "hang", "leak", "shot-leak", "late-clock", "stuck", "reset",
    "wall-clock", "drift", "shared", "error", "status", "no-arguments", "no-physics", "episodes",
    "late-post", "saved-name", "away", "small-screen", "menu", NULL};
/* clang-format on */

enum { SPIKE_AT = 40, SPIKE_MS = 40 };

static int plant, ants = 10, status;
static const char *name = "plan", *echo;
static amc_manager world;
static amc_controlee ball, cloud;

/* With `shared`, the two threads race for the first. With `leak`, the second holds a list. */
static volatile int wind;
static void *volatile kept;

static void work_for(int ms) {
    amc_time until = amc_clock_usage().cpu + ms * (AMC_SECOND / 1000);
    while (amc_clock_usage().cpu < until) continue;
}

static void keep_memory(void) {
    void **block = malloc(2000);
    if (block) *block = kept;
    kept = block;
}

static void sense(amc_tick *tick) {
    (void)tick;
}

static void plan(amc_tick *tick) {
    bool is_chosen = *(int *)amc_tick_local(tick) == ants * 2 / 3;
    if (plant == REFRESH_SPIKE && is_chosen && amc_tick_number(tick) == SPIKE_AT)
        work_for(SPIKE_MS);
}

static bool touch(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    if (plant == PRE_SOLVE_SPIKE && amc_tick_number(tick) == SPIKE_AT) work_for(SPIKE_MS);
    return true;
}

static void run_and_jump(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    double push = amc_input_held(AMC_KEY_RIGHT) - amc_input_held(AMC_KEY_LEFT) +
                  amc_input_axis(AMC_AXIS_LEFT_X) + (plant == SHARED ? wind : 0);
    bool jumps = amc_input_pressed(AMC_KEY_SPACE) || amc_input_pressed(AMC_PAD_A);
    double rise = jumps && cpBodyGetPosition(body).y < 1 ? 5 : cpBodyGetVelocity(body).y;
    cpBodySetVelocity(body, cpv(push - cpBodyGetPosition(body).x / 10, rise));
    while (plant == HANG && amc_input_held(AMC_KEY_H)) amc_clock_sleep(AMC_SECOND / 100);
}

typedef struct shot_data {
    double age;
    amc_vec2 trail[1000];
} shot_data;

static void fade(amc_control self, double dt) {
    shot_data *shot = amc_control_data(self);
    shot->age += dt;
    if (shot->age > 0.5 && plant != SHOT_LEAK) amc_controlee_remove(amc_control_owner(self));
}

static void shoot(void) {
    amc_controlee shot = amc_controlee_add(world, NULL);
    amc_control_add(shot, &(amc_control_desc){"shot", AMC_ZEROED(shot_data), .update = fade});
}

/* A round must start with no save, and be able to read back what it writes. */
static void save_name(uint64_t frame) {
    char typed[8] = "";
    if (frame == 1 && amc_save_read("name").bytes) amc_fail("the player's save was read");
    if (amc_input_edit(typed, sizeof typed)) amc_save_write("name", typed, strlen(typed));
    if (!amc_action_pressed("load")) return;
    amc_save save = amc_save_read("name");
    if (save.bytes && strcmp(save.bytes, "%") == 0) abort();
}

/* Down moves between Play and Quit, and Enter takes one. The fault is well into the game. */
static void work_menu(uint64_t frame) {
    static bool is_on_quit, is_playing;
    is_on_quit ^= amc_input_pressed(AMC_KEY_DOWN);
    if (amc_input_pressed(AMC_KEY_ENTER) && is_on_quit) amc_stop();
    is_playing |= amc_input_pressed(AMC_KEY_ENTER);
    if (is_playing && frame == 2000) abort();
}

static void do_what_is_planted(uint64_t frame, double dt) {
    switch (plant) {
    case UPDATE_SPIKE:
    case SLOW_UPDATE:
        if (frame == SPIKE_AT || plant == SLOW_UPDATE)
            work_for(plant == SLOW_UPDATE ? 3 : SPIKE_MS);
        break;
    case CRASH:
        /* The game asks about the second key only while the first is held. */
        if (amc_input_held(AMC_KEY_Q) && amc_input_pressed(AMC_KEY_W)) abort();
        break;
    case SLOW_DEATH:
        /* As after a stack overflow, amc gets no chance to say where. A replay is not slow. */
        if (!amc_input_pressed(AMC_KEY_X)) break;
        if (frame > 1 && !amc_app_settings().replay) amc_clock_sleep(AMC_SECOND / 4);
        signal(SIGABRT, SIG_DFL);
        abort();
    case NARROW:
        if (amc_window_size().x < 2) abort();
        break;
    case TRIGGER:
        if (amc_input_axis(AMC_PAD_AXIS(1, AMC_AXIS_RIGHT_TRIGGER)) == 1) abort();
        break;
    case LONG_FRAME:
        if (dt > 0.045) abort();
        break;
    case WALL_CLOCK:
        if (amc_clock_now() / 1000 % 3 == 0) shoot();
        break;
    case LATE_CLOCK:
        if (frame > 900 && amc_clock_now() / 1000 % 3 == 0) shoot();
        break;
    case STUCK:
        while (amc_app_status().frames == 5) amc_clock_sleep(AMC_SECOND / 100);
        break;
    case RESET:
        if (frame == SPIKE_AT) amc_profile_reset();
        break;
    case DRIFT:
        amc_controlee_set_position(cloud, amc_v2((double)(amc_clock_now() / 1000 % 1000), 5));
        break;
    case SHARED:
        wind = (int)(frame % 7);
        break;
    case LOGGED_ERROR:
        if (amc_input_pressed(AMC_MOUSE_RIGHT)) amc_controlee_remove((amc_controlee){0});
        break;
    case SAVED_NAME:
        save_name(frame);
        break;
    case MENU:
        work_menu(frame);
        break;
    case AWAY:
        if (!amc_input_focused()) abort();
        break;
    case SMALL_SCREEN:
        if (amc_input_mouse().x == 5 && amc_input_mouse().y == 3) abort();
        break;
    case STATUS:
        if (amc_input_wheel().y > 2) status = 7;
        break;
    default:
        break;
    }
}

static void steer(amc_control self, double dt) {
    (void)self;
    if (amc_input_pressed(AMC_MOUSE_LEFT)) shoot();
    do_what_is_planted(amc_app_status().frames, dt);
}

static void draw_ball(amc_control self) {
    (void)self;
    if (plant == DRAW_SPIKE && amc_app_status().frames == SPIKE_AT) work_for(SPIKE_MS);
    if (plant == DRAW_CRASH && amc_input_held(AMC_KEY_TAB)) abort();
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    if (plant == LEAK) keep_memory();
    if (amc_input_pressed(AMC_KEY_P)) amc_set_paused(!amc_is_paused());
    if (amc_input_pressed(AMC_KEY_ESCAPE)) amc_stop();
    if (amc_input_held(AMC_KEY_LEFT_ALT) && amc_input_pressed(AMC_KEY_F4)) amc_stop();
}

static void add_physics(void) {
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_controlee ground = amc_controlee_add(world, &(amc_controlee_desc){.position = {0, -1}});
    amc_body_add(ground, &(amc_body_desc){.type = AMC_BODY_STATIC, .shape = amc_box(1000, 1)});
    amc_control_add(ground, &(amc_control_desc){"floor", .pre_solve = touch});
    amc_body_add(ball, &(amc_body_desc){.shape = amc_circle(0.5)});
    amc_control_add(ball, &(amc_control_desc){"legs", .refresh = run_and_jump});
    for (int i = 0; i < ants; i++) {
        amc_controlee ant = amc_controlee_add(world, &(amc_controlee_desc){.name = "ant"});
        amc_control_add(ant, &(amc_control_desc){"sense", .refresh = sense});
        amc_control_add(ant, &(amc_control_desc){name, .refresh = plan, .local = AMC_COPY(int, i)});
    }
}

static void initialize(void *user) {
    (void)user;
    if (echo) printf("[%s]\n", echo);
    if (plant == SAVED_NAME) amc_action_bind("load", &(amc_action_desc){{AMC_KEY_L}});
    world = amc_manager_add(&(amc_manager_desc){.id = "World"});
    ball = amc_controlee_add(world, &(amc_controlee_desc){.name = "ball"});
    cloud = amc_controlee_add(world, NULL);
    amc_control_add(ball, &(amc_control_desc){"pilot", .update = steer, .draw = draw_ball});
    if (plant != NO_PHYSICS) add_physics();
    amc_renderer_desc small = {.virtual_width = 8, .virtual_height = 6};
    amc_renderer_add(plant == SMALL_SCREEN ? &small : NULL);
    amc_sprite_add(ball, &(amc_sprite_desc){.round = true});
}

/* A thread of the program's own could post at this moment, and has no way to know better. */
static void cleanup(void *user) {
    (void)user;
    if (plant == LATE_POST) amc_mailbox_post(amc_app_mailbox(), NULL, 0);
}

int main(int argc, char **argv) {
    static const amc_option options[] = {
        {"plant", "a fault", .integer = &plant, .choices = PLANTS},
        {"ants", "each has two Controls", .integer = &ants, .min = 1, .max = 4000},
        {"name", "of the ants' second Control", .text = &name},
        {"echo", "prints this", .text = &echo},
        {0},
    };
    amc_app_desc desc = {.initialize = initialize,
                         .update = update,
                         .cleanup = cleanup,
                         .options = options,
                         .argc = argc,
                         .argv = argv,
                         .settings.saves = "saves"};
    if (argc > 2 && strcmp(argv[2], PLANTS[NO_ARGUMENTS]) == 0) desc.argc = 0;
    int result = amc_run(&desc);
    while (plant == EPISODES) amc_run(&desc);
    return result ? result : status;
}
