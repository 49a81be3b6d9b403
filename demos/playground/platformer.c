/* A runner who is steered on the physics thread, among one-way and moving platforms. */
#include "playground.h"

static const double RUN_SPEED = 8, JUMP_SPEED = 16, GRIP = 70;

typedef struct footing {
    bool found;
    cpVect velocity;
} footing;

static void find_footing(cpBody *body, cpArbiter *arbiter, void *result) {
    (void)body;
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    if (cpArbiterGetNormal(arbiter).y < -0.7)
        *(footing *)result = (footing){true, cpBodyGetVelocity(other)};
}

static void run(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    footing ground = {0};
    cpBodyEachArbiter(body, find_footing, &ground);

    int steer = amc_input_held(AMC_KEY_RIGHT) - amc_input_held(AMC_KEY_LEFT);
    cpVect velocity = cpBodyGetVelocity(body);
    velocity.x =
        cpflerpconst(velocity.x, ground.velocity.x + steer * RUN_SPEED, GRIP * amc_tick_dt(tick));
    /* A tick sees each press exactly once, whatever the frame rate. */
    if (ground.found && amc_input_pressed(AMC_KEY_SPACE))
        velocity.y = ground.velocity.y + JUMP_SPEED;
    cpBodySetVelocity(body, velocity);
}

static bool hold_from_above(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    return cpArbiterGetNormal(arbiter).y > 0.7 || cpArbiterIgnore(arbiter);
}

typedef struct patrol {
    amc_vec2 ends[2];
    int leg;
    double seconds_left;
} patrol;

static void go_to_and_fro(amc_control self, double dt) {
    patrol *p = amc_control_data(self);
    if ((p->seconds_left -= dt) > 0) return;
    p->seconds_left = 3.5;
    p->leg = !p->leg;
    amc_body_move_to(amc_body_of(amc_control_owner(self)), p->ends[p->leg], 0, 3);
}

static void collect(amc_control self, const amc_contact *contact) {
    if (contact->other.id != amc_controlee_find("runner").id) return;
    ++*(int *)amc_manager_data(amc_controlee_manager(contact->other));
    amc_controlee_remove(amc_control_owner(self));
}

static void add_platform(amc_manager self, amc_vec2 from, amc_vec2 to) {
    bool moves = from.x != to.x || from.y != to.y;
    amc_controlee platform =
        amc_body_owner(place(self, from.x, from.y,
                             (amc_body_desc){.type = moves ? AMC_BODY_KINEMATIC : AMC_BODY_STATIC,
                                             .shape = amc_box(4, 0.3),
                                             .material.friction = 1}));
    amc_control_add(platform, &(amc_control_desc){.data = AMC_COPY(patrol, {from, to}),
                                                  .update = moves ? go_to_and_fro : NULL,
                                                  .pre_solve = hold_from_above});

    amc_shape coin = amc_circle(0.35);
    coin.sensor = true;
    amc_control_add(amc_body_owner(place(self, to.x, to.y + 1,
                                         (amc_body_desc){.type = AMC_BODY_STATIC, .shape = coin})),
                    &(amc_control_desc){.contact_begin = collect});
}

static const amc_vec2 PLATFORMS[][2] = {
    {{-8, 3}, {-8, 3}}, {{-8, 6}, {-8, 6}},  {{-3, 8}, {6, 8}},     {{12, 2}, {12, 13}},
    {{6, 14}, {6, 14}}, {{0, 13}, {-7, 13}}, {{-13, 14}, {-13, 14}}};
enum { PLATFORM_COUNT = sizeof PLATFORMS / sizeof *PLATFORMS };

static void build(amc_manager self) {
    amc_physics_set_gravity(amc_v2(0, -35));
    place_room(self);
    static const amc_vec2 hill[] = {{-3, 0}, {7, 0}, {4, 2}, {1, 2}};
    place(self, 0, 0,
          (amc_body_desc){
              .type = AMC_BODY_STATIC, .shape = amc_polygon(hill, 4), .material.friction = 1});
    for (int i = 0; i < PLATFORM_COUNT; i++) add_platform(self, PLATFORMS[i][0], PLATFORMS[i][1]);
    for (int i = 0; i < 2; i++)
        place(self, 2.5, 2.5 + i,
              (amc_body_desc){.shape = amc_box(1, 1), .material.friction = 0.5});

    amc_controlee runner =
        amc_controlee_add(self, &(amc_controlee_desc){.name = "runner", .position = {-13, 1}});
    amc_body_add(runner,
                 &(amc_body_desc){.shape = amc_segment(amc_v2(0, -0.3), amc_v2(0, 0.3), 0.45),
                                  .fixed_rotation = true});
    amc_control_add(runner, &(amc_control_desc){.refresh = run});
}

static void draw(amc_manager self) {
    amc_vec2 runner = amc_controlee_position(amc_controlee_find("runner"));
    double look = 0.12 * (amc_input_held(AMC_KEY_RIGHT) - amc_input_held(AMC_KEY_LEFT));
    amc_draw_in_world(1);
    for (int side = -1; side <= 1; side += 2)
        amc_draw_circle(amc_v2(runner.x + 0.16 * side + look, runner.y + 0.3), 0.1, AMC_WHITE);
    amc_draw_text(&(amc_text_desc){.position = {15, 17.3}, .anchor = {1, 0}, .color = AMC_YELLOW},
                  "coins %d/%d", *(int *)amc_manager_data(self), PLATFORM_COUNT);
}

static const gesture SCRIPT[] = {{0.5, 0.62, AMC_KEY_RIGHT}, {1.5, 0.1, AMC_KEY_SPACE},
                                 {2.7, 0.1, AMC_KEY_SPACE},  {6.1, 0.1, AMC_KEY_SPACE},
                                 {6.1, 0.65, AMC_KEY_RIGHT}, {0}};

const scene platformer_scene = {"Arrows run, space jumps.",
                                {.data = AMC_ZEROED(int), .initialize = build, .draw = draw},
                                SCRIPT};
