/* A body that has come to rest reaches the main thread, however many publications that thread
 * skips. */
#include "modes.h"

enum { JUMP_PERIOD = 37 };

/* The tile is found by a query, so that nothing keeps it in the publications between its jumps. */
static void move_tile_on(amc_tick *tick) {
    if (amc_tick_number(tick) % JUMP_PERIOD != 0) return;
    cpShape *tile =
        cpSpacePointQueryNearest(amc_tick_space(tick), cpvzero, 1e6, CP_SHAPE_FILTER_ALL, NULL);
    cpBody *body = cpShapeGetBody(tile);
    cpBodySetPosition(body, cpvadd(cpBodyGetPosition(body), cpv(1, 0)));
    cpSpaceReindexShapesForBody(amc_tick_space(tick), body);
}

static void follow_tile(void **state, double fps) {
    open_scenario(state, &(scenario){.settings.fps = fps});
    amc_controlee tile = amc_controlee_add(world, NULL);
    amc_body body = amc_body_add(tile, &(amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    add_lone_control(&(amc_control_desc){.refresh = move_tile_on});

    int frames_at_rest = 0;
    for (uint64_t last_jumps = 0, last_tick = 0; last_jumps < 12;) {
        run_frames(1);
        uint64_t tick = amc_app_status().ticks, jumps = tick / JUMP_PERIOD;
        frames_at_rest = jumps == last_jumps ? frames_at_rest + (tick > last_tick) : 0;
        assert_near(amc_body_position(body).x, (double)jumps, 0);
        if (frames_at_rest >= 2) assert_near(amc_controlee_position(tile).x, (double)jumps, 0);
        last_jumps = jumps;
        last_tick = tick;
    }
    assert_int_equal(amc_close(), 0);
}

static void every_frame_sees_a_resting_body_where_it_is(void **state) {
    const double frame_rates[] = {5, 23, 60, 144};
    const run_mode *chosen = *state;
    for (int i = 0; i < 4; i++) follow_tile(state, frame_rates[i] * (chosen->racing ? 20 : 1));
}

int main(void) {
    const struct CMUnitTest tests[] = {in_every_mode(every_frame_sees_a_resting_body_where_it_is)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
