/* A gun spawns bullets from the physics thread. They fly at 300 units a second, at walls that are
 * only 0.04 thick. With `--substeps 0`, they pass through those unless they have `bullet`. */
#include "playground.h"

static const amc_vec2 GUN = {-14, 3};
static const double SPEED = 300, LIFETIME = 1.5;

typedef struct sights {
    amc_vec2 direction;
    bool is_plain;
} sights;

static void age(amc_tick *tick) {
    double *seconds = amc_tick_local(tick);
    if ((*seconds += amc_tick_dt(tick)) > LIFETIME) amc_tick_remove(tick, amc_tick_body(tick));
}

static void draw_trail(amc_control self) {
    amc_controlee bullet = amc_control_owner(self);
    amc_vec2 at = amc_controlee_position(bullet);
    amc_vec2 trail = amc_vec2_scale(amc_body_velocity(amc_body_of(bullet)), 0.004);
    amc_draw_line(amc_vec2_sub(at, trail), at, 0.06, AMC_ORANGE);
    amc_draw_circle(at, 0.1, AMC_YELLOW);
}

static void adopt(amc_controlee bullet) {
    amc_control_add(bullet, &(amc_control_desc){
                                .draw = draw_trail, .refresh = age, .local = AMC_ZEROED(double)});
}

static void fire(amc_tick *tick) {
    bool repeats = amc_input_held(AMC_KEY_SPACE) && amc_tick_number(tick) % 4 == 0;
    if (!repeats && !amc_input_pressed(AMC_KEY_SPACE)) return;
    const sights *s = amc_tick_input(tick);
    amc_vec2 direction = amc_vec2_rotate(s->direction, amc_random(-0.02, 0.02));
    amc_tick_spawn(tick, &(amc_spawn_desc){.position = amc_vec2_add(GUN, direction),
                                           .body = {.shape = amc_circle(0.05),
                                                    .material.elasticity = 0.4,
                                                    .mass = 0.01,
                                                    .bullet = !s->is_plain,
                                                    .velocity = amc_vec2_scale(direction, SPEED)},
                                           .adopt = adopt});
}

static void aim(amc_control self, double dt) {
    (void)dt;
    sights *s = amc_control_data(self);
    s->direction = amc_vec2_normalize(amc_vec2_sub(mouse_in_world(), GUN));
    if (amc_input_pressed(AMC_KEY_B)) s->is_plain = !s->is_plain;
    amc_control_set_input(self, s, sizeof *s);
}

static void draw_gun(amc_control self) {
    const sights *s = amc_control_data(self);
    amc_draw_line(GUN, amc_vec2_add(GUN, amc_vec2_scale(s->direction, 1.4)), 0.35, AMC_GREY);
    amc_draw_circle(GUN, 0.6, s->is_plain ? AMC_RED : AMC_GREEN);
    amc_draw_text(
        &(amc_text_desc){.position = {GUN.x, GUN.y - 1}, .anchor = {0.5, 0}, .color = AMC_GREY},
        "%s", s->is_plain ? "plain" : "bullet");
}

static void build(amc_manager self) {
    place_room(self);
    place(self, 0, 13,
          (amc_body_desc){
              .type = AMC_BODY_STATIC, .shape = amc_box(0.04, 6), .material.elasticity = 1});
    place(self, 12, 4,
          (amc_body_desc){
              .type = AMC_BODY_STATIC, .shape = amc_box(0.04, 8), .material.elasticity = 1});
    place(self, 8, 13,
          (amc_body_desc){.type = AMC_BODY_KINEMATIC,
                          .shape = amc_box(0.04, 6),
                          .material.elasticity = 1,
                          .angular_velocity = 1});
    for (int row = 0; row < 7; row++) {
        for (int i = 0; i < 7 - row; i++) {
            place(self, -2 + 1.05 * i + 0.525 * row, 0.5 + row,
                  (amc_body_desc){.shape = amc_box(1, 1), .material.friction = 0.6, .mass = 0.5});
        }
    }
    amc_control_add(amc_controlee_add(self, NULL),
                    &(amc_control_desc){.data = AMC_ZEROED(sights),
                                        .update = aim,
                                        .draw = draw_gun,
                                        .refresh = fire,
                                        .input = AMC_ZEROED(sights)});
}

static const gesture SCRIPT[] = {
    {0.2, 9.5, AMC_MOUSE_LEFT, {-4, 12}, {-4, 3}}, {0.5, 9.5, AMC_KEY_SPACE}, {0}};

const scene bullets_scene = {
    "Aim with the mouse, space fires. B turns `bullet` off and on.", {.initialize = build}, SCRIPT};
