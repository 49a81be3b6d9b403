/* Each validator accepts what a step leaves, and notices when one field of that is wrong. */
#include "world.h"

#include "stepper/broad_phase/validate.h"
#include "stepper/solver/validate.h"
#include "stepper/state.h"

/* The check must hold, and must fail while the field has the wrong value. */
#define assert_notices(check, field, wrong)    \
    do {                                       \
        unsigned char right[sizeof(field)];    \
        memcpy(right, &(field), sizeof right); \
        assert_true(check);                    \
        (field) = (wrong);                     \
        assert_false(check);                   \
        memcpy(&(field), right, sizeof right); \
    } while (0)

/* A box sleeps on a floor of its own, beside a jointed pile that is still moving. */
static int build_scene(void **state) {
    static world scene;
    scene = world_new(TUNED, 2, 1);
    cpSpaceSetSleepTimeThreshold(scene.space, 0.2);
    world_add_wall(&scene, cpv(-20, 0), cpv(-10, 0));
    world_drop_box(&scene, 1, 1, -15, 0.5);
    world_step(&scene, 60);
    world_add_heap(&scene, 10, 8);
    for (size_t i = 1; i < 40; i += 2)
        world_add_joint(&scene, 4, scene.bodies.items[i], scene.bodies.items[i + 1]);
    world_step(&scene, 40);
    *state = &scene;
    return 0;
}

static int free_scene(void **state) {
    world_free(*state);
    return 0;
}

static amc_stepper *stepper_in(void **state) {
    return ((world *)*state)->stepper;
}

static void a_broken_tree_is_noticed(void **state) {
    amc_forest *forest = &stepper_in(state)->proxies.forest;
    amc_tree_node *root = &forest->nodes.items[AMC_TREE_MOVABLE];
    assert_true(root->height > 0);
    amc_tree_node *child = &forest->nodes.items[root->children[0]];
    assert_notices(amc_forest_is_valid(forest), root->sides.lanes[0][0], 1000);
    assert_notices(amc_forest_is_valid(forest), root->height, root->height + 1);
    assert_notices(amc_forest_is_valid(forest), child->location, child->location + 1);
    assert_notices(amc_forest_is_valid(forest), child->count, child->count - 1);
    assert_notices(amc_forest_is_valid(forest), forest->locations.items[0], UINT32_MAX);
    assert_notices(amc_forest_is_valid(forest), forest->nodes.count, forest->nodes.count + 1);
}

static void a_broken_proxy_is_noticed(void **state) {
    amc_proxies *proxies = &stepper_in(state)->proxies;
    amc_proxy *proxy = &proxies->all.items[proxies->awake.items[0].id];
    assert_notices(amc_proxies_are_valid(proxies), proxy->fat_aabb, proxy->fat_aabb - 1);
    assert_notices(amc_proxies_are_valid(proxies), proxy->awake_index, 1);
    assert_notices(amc_proxies_are_valid(proxies), proxy->role, AMC_ROLE_STATIC);
    assert_notices(amc_proxies_are_valid(proxies), proxy->moved, !proxy->moved);
    assert_notices(amc_proxies_are_valid(proxies), proxy->shape->hashid, 0);
    assert_notices(amc_proxies_are_valid(proxies), proxies->first_free, 1);
}

static void a_missing_or_misplaced_pair_is_noticed(void **state) {
    amc_pairs *pairs = &stepper_in(state)->pairs;
    const amc_proxies *proxies = &stepper_in(state)->proxies;
    amc_pair *active = pairs->active.items;
    assert_notices(amc_pairs_are_valid(pairs, proxies), pairs->active.count,
                   pairs->active.count - 1);
    assert_notices(amc_pairs_are_valid(pairs, proxies), active[0], active[1]);

    amc_pair_link link = amc_inactive_first(&pairs->inactive, 0);
    assert_true(link);
    amc_inactive_pair *resting = &pairs->inactive.all.items[link / 2];
    assert_notices(amc_pairs_are_valid(pairs, proxies), resting->previous[0], link);
    assert_notices(amc_pairs_are_valid(pairs, proxies), proxies->all.items[1].role, AMC_ROLE_AWAKE);
}

static void a_body_that_is_in_two_lanes_of_a_batch_is_noticed(void **state) {
    const amc_solver *solver = &stepper_in(state)->scratch->solver;
    amc_kernel_work work = {.schedule = solver->contacts.schedule.items,
                            .contact_batch_count = solver->contacts.schedule.count,
                            .joints = solver->joints.batches,
                            .joint_batch_count = solver->joints.count};
    assert_true(work.contact_batch_count > 0 && work.joint_batch_count > 0);
    amc_batch_ids *batches[] = {&work.schedule->batch->ids, &work.joints->ids};
    for (size_t i = 0; i < AMC_COUNT_OF(batches); i++) {
        amc_batch_ids *ids = batches[i];
        uint32_t moved = ids->write_a[0] != AMC_SINK_BODY ? ids->write_a[0] : ids->write_b[0];
        assert_notices(amc_batches_are_valid(&work), ids->read_b[1], moved);
        assert_notices(amc_batches_are_valid(&work), ids->write_a[0], AMC_ZERO_BODY);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_tree_is_noticed),
        cmocka_unit_test(a_broken_proxy_is_noticed),
        cmocka_unit_test(a_missing_or_misplaced_pair_is_noticed),
        cmocka_unit_test(a_body_that_is_in_two_lanes_of_a_batch_is_noticed),
    };
    return cmocka_run_group_tests(tests, build_scene, free_scene);
}
