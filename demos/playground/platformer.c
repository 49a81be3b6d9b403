/* A mover who is steered on the physics thread, among stairs, crates and one-way lifts. */
#include "playground.h"

static const double RUN_SPEED = 8, JUMP_SPEED = 16;
/* The runner gains or loses at most this much speed in a second. */
static const double GRIP = 70;

static void run(amc_tick *tick) {
    amc_body runner = amc_tick_own_body(tick);
    amc_vec2 velocity = amc_tick_velocity(tick, runner);
    double wanted = RUN_SPEED * (amc_action_value("right") - amc_action_value("left"));
    double grip = GRIP * amc_tick_dt(tick);
    velocity.x = fmin(fmax(wanted, velocity.x - grip), velocity.x + grip);
    /* A tick sees each press exactly once, whatever the frame rate. */
    if (amc_tick_mover(tick, runner).on_ground && amc_action_pressed("jump"))
        velocity.y = JUMP_SPEED;
    if (amc_action_pressed("drop")) amc_tick_drop_through(tick, runner);
    amc_tick_set_velocity(tick, runner, velocity);
}

static void collect(amc_control self, const amc_contact *contact) {
    if (contact->other.id != amc_controlee_find("runner").id) return;
    ++*(int *)amc_manager_data(amc_controlee_manager(contact->other));
    amc_controlee_remove(amc_control_owner(self));
}

static void add_platform(amc_manager self, amc_vec2 from, amc_vec2 to) {
    bool moves = from.x != to.x || from.y != to.y;
    amc_shape plank = amc_box(4, 0.3), coin = amc_circle(0.35);
    plank.one_way = coin.sensor = true;
    amc_body platform = place(self, from.x, from.y,
                              (amc_body_desc){.type = moves ? AMC_BODY_KINEMATIC : AMC_BODY_STATIC,
                                              .shape = plank,
                                              .material.friction = 1});
    if (moves) {
        amc_tween_add(amc_body_owner(platform), &(amc_tween_desc){.property = AMC_TWEEN_POSITION,
                                                                  .to = to,
                                                                  .seconds = 3,
                                                                  .easing = AMC_EASE_IN_OUT_SINE,
                                                                  .back_and_forth = true,
                                                                  .rest = 0.5,
                                                                  .repeats = AMC_FOREVER});
    }
    amc_control_add(amc_body_owner(place(self, to.x, to.y + 1,
                                         (amc_body_desc){.type = AMC_BODY_STATIC, .shape = coin})),
                    &(amc_control_desc){.contact_begin = collect});
}

static const amc_vec2 PLATFORMS[][2] = {
    {{-8, 3}, {-8, 3}}, {{-8, 6}, {-8, 6}},  {{-3, 8}, {6, 8}},     {{13, 2}, {13, 13}},
    {{7, 14}, {7, 14}}, {{1, 13}, {-7, 13}}, {{-13, 14}, {-13, 14}}};
enum { PLATFORM_COUNT = sizeof PLATFORMS / sizeof *PLATFORMS };

static void add_hill(amc_manager self) {
    static const amc_vec2 slope[] = {{-3, 0}, {6, 0}, {6, 2}, {1, 2}};
    amc_body_desc rock = {.type = AMC_BODY_STATIC, .material.friction = 1};
    rock.shape = amc_polygon(slope, 4);
    place(self, 0, 0, rock);
    for (int step = 1; step < 5; step++) {
        double height = 2 - 0.4 * step;
        rock.shape = amc_box(0.8, height);
        place(self, 5.6 + 0.8 * step, height / 2, rock);
    }
    for (int i = 0; i < 2; i++)
        place(self, 3, 2.5 + i, (amc_body_desc){.shape = amc_box(1, 1), .material.friction = 0.5});
}

static void bind_actions(void) {
    amc_action_bind("left",
                    &(amc_action_desc){.sources = {AMC_KEY_LEFT, AMC_AXIS_MINUS(AMC_AXIS_LEFT_X)}});
    amc_action_bind("right",
                    &(amc_action_desc){.sources = {AMC_KEY_RIGHT, AMC_AXIS_PLUS(AMC_AXIS_LEFT_X)}});
    amc_action_bind("jump", &(amc_action_desc){.sources = {AMC_KEY_SPACE, AMC_PAD_A}});
    amc_action_bind("drop", &(amc_action_desc){.sources = {AMC_KEY_DOWN, AMC_PAD_B}});
}

static void build(amc_manager self) {
    amc_physics_set_gravity(amc_v2(0, -35));
    bind_actions();
    place_room(self);
    add_hill(self);
    for (int i = 0; i < PLATFORM_COUNT; i++) add_platform(self, PLATFORMS[i][0], PLATFORMS[i][1]);

    amc_controlee runner =
        amc_controlee_add(self, &(amc_controlee_desc){.name = "runner", .position = {-13, 1}});
    amc_body_add(runner,
                 &(amc_body_desc){.type = AMC_BODY_MOVER,
                                  .shape = amc_segment(amc_v2(0, -0.3), amc_v2(0, 0.3), 0.45),
                                  .mover.step_height = 0.4});
    amc_control_add(runner, &(amc_control_desc){.refresh = run});
}

static void draw(amc_manager self) {
    amc_vec2 runner = amc_controlee_position(amc_controlee_find("runner"));
    double look = 0.12 * (amc_action_value("right") - amc_action_value("left"));
    amc_draw_in_world(1);
    for (int side = -1; side <= 1; side += 2)
        amc_draw_circle(amc_v2(runner.x + 0.16 * side + look, runner.y + 0.3), 0.1, AMC_WHITE);
    amc_draw_text(&(amc_text_desc){.position = {15, 17.3}, .anchor = {1, 0}, .color = AMC_YELLOW},
                  "coins %d/%d", *(int *)amc_manager_data(self), PLATFORM_COUNT);
}

/* The runner takes two coins, drops back through both platforms, and pushes the crates over the
 * hill. */
static const gesture SCRIPT[] = {{0.5, 0.62, AMC_KEY_RIGHT},
                                 {1.5, 0.1, AMC_KEY_SPACE},
                                 {2.7, 0.1, AMC_KEY_SPACE},
                                 {4, 0.1, AMC_KEY_DOWN},
                                 {4.7, 0.1, AMC_KEY_DOWN},
                                 {5.4, 3.5, AMC_KEY_RIGHT},
                                 {0}};

const scene platformer_scene = {"Arrows run, space jumps, down drops.",
                                {.data = AMC_ZEROED(int), .initialize = build, .draw = draw},
                                SCRIPT};
