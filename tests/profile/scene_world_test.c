#include "support/fixture.h"

#include "scenes/scene_space.h"
#include "scenes/scene_world.h"

#include <amc/physics.h>

enum { BODIES = 120 };

static amc_manager open_scene(amc_scene *scene, amc_scene_kind kind) {
    assert_true(amc_scene_init(scene, kind, BODIES));
    assert_true(driven_open(&(amc_app_desc){.settings.stepper = AMC_STEPPER_STOCK}));
    return amc_scene_world_add(scene);
}

/* The two solve contacts in different orders and so drift apart, which is why the run is short. */
static void each_scene_moves_as_it_does_in_a_bare_space(void **state) {
    (void)state;
    for (amc_scene_kind kind = 0; kind < AMC_SCENE_CHURN; kind++) {
        amc_scene scene;
        amc_scene_space bare;
        amc_manager world = open_scene(&scene, kind);
        assert_true(amc_scene_space_init(&bare, &scene));
        while (amc_app_status().ticks < 20) run_frames(1);
        for (int i = 0; i < 20; i++) cpSpaceStep(bare.space, 1.0 / AMC_SCENE_HZ);

        for (size_t i = 0; i < BODIES; i++) {
            amc_vec2 position = amc_controlee_position(amc_scene_world_body(world, i));
            assert_near(cpvdist(amc_to_cpv(position), cpBodyGetPosition(bare.bodies[i])), 0, 0.05);
        }
        assert_int_equal(amc_close(), 0);
        amc_scene_space_destroy(&bare);
        amc_scene_destroy(&scene);
    }
}

static void churn_replaces_every_body_in_turn_and_keeps_the_count(void **state) {
    (void)state;
    amc_scene scene;
    amc_manager world = open_scene(&scene, AMC_SCENE_CHURN);
    amc_controlee originals[BODIES];
    for (size_t i = 0; i < BODIES; i++) originals[i] = amc_scene_world_body(world, i);

    while (amc_app_status().ticks < BODIES / scene.churn_count) {
        run_frames(1);
        size_t replaced = 0;
        for (size_t i = 0; i < BODIES; i++) replaced += !amc_controlee_is_alive(originals[i]);
        assert_int_equal(replaced, amc_app_status().ticks * scene.churn_count);
    }
    assert_int_equal(amc_app_status().bodies, BODIES + 1);
    assert_int_equal(amc_close(), 0);
    amc_scene_destroy(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(each_scene_moves_as_it_does_in_a_bare_space),
        app_test(churn_replaces_every_body_in_turn_and_keeps_the_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
