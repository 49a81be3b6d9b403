#include "course.h"

course the;

void course_run(void **state) {
    static const double RATES[] = {30, 60, 240};
    const course_case *test = *state;
    for (size_t i = 0; i < 6; i++) {
        the = (course){RATES[i / 2], .is_round = i % 2};
        rig_open_with((amc_physics_desc){.gravity = {0, -COURSE_GRAVITY}},
                      (amc_settings){.hz = the.hz, .single_thread = true});
        test->run();
        assert_int_equal(amc_close(), 0);
    }
    the = (course){0};
}

int course_stop(void **state) {
    if (the.hz > 0)
        print_error("with a %s at %g Hz, and seed %ld\n", the.is_round ? "capsule" : "box", the.hz,
                    the.seed);
    return fixture_stop(state);
}

amc_shape course_shape(double height) {
    double radius = MOVER_WIDTH / 2;
    amc_shape shape = the.is_round ? amc_segment(amc_v2(0, radius - height / 2),
                                                 amc_v2(0, height / 2 - radius), radius)
                                   : amc_box(MOVER_WIDTH, height);
    shape.offset.y = height / 2;
    return shape;
}

void course_make_top_down(void) {
    the.is_top_down = true;
    amc_physics_set_gravity(amc_v2(0, 0));
}

static void steer(amc_tick *tick) {
    pilot *p = &the.pilot;
    if (p->each_tick) p->each_tick(tick);
    amc_mover_state state = amc_tick_mover(tick, the.mover);
    p->in_air += !state.on_ground;
    p->at_wall += state.on_wall;
    p->at_ceiling += state.on_ceiling;
    p->crushed += state.crushed;
    p->highest = fmax(p->highest, amc_tick_position(tick, the.mover).y);

    amc_vec2 velocity = p->walk;
    if (!the.is_top_down) velocity.y = p->jump > 0 ? p->jump : amc_tick_velocity(tick, the.mover).y;
    assert_true(amc_tick_set_velocity(tick, the.mover, velocity));
    if (p->drop) assert_true(amc_tick_drop_through(tick, the.mover));
    p->jump = 0;
    p->drop = false;
}

void course_add_mover(double x, double y, amc_mover_desc desc) {
    the.mover = rig_add(
        x, y,
        (amc_body_desc){AMC_BODY_MOVER, course_shape(MOVER_HEIGHT), .mass = 1, .mover = desc});
    rig_add_control(the.mover, (amc_control_desc){.refresh = steer});
    run_seconds(0.5);
    the.pilot = (pilot){.highest = -HUGE_VAL};
}

amc_body course_add_block(double left, double bottom, double right, double top) {
    return rig_add((left + right) / 2, (bottom + top) / 2,
                   (amc_body_desc){AMC_BODY_STATIC, amc_box(right - left, top - bottom),
                                   .material.friction = 1});
}

amc_body course_add_polygon(const amc_vec2 *points, size_t count) {
    return rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, amc_polygon(points, count)});
}

void course_add_ramp(double x, double degrees, double height) {
    double end = x + height / tan(degrees * AMC_PI / 180);
    course_add_polygon((amc_vec2[]){{x, 0}, {end, 0}, {end, height}}, 3);
    course_add_block(end, 0, end + 50, height);
}

void run_seconds(double seconds) {
    run_frames((int)round(seconds * the.hz));
}
