/* What a stepper keeps from step to step is on its heap, and no result depends on its scratch. */
#include "world.h"

#include "base/heap.h"
#include "stepper/chipmunk/own_space.h"
#include "stepper/state.h"
#include "stepper/stepper.h"

static void add_jointed_pile(world *scene) {
    cpSpaceSetSleepTimeThreshold(scene->space, 0.3);
    world_add_heap(scene, 10, 6);
    for (size_t i = 0; i < 40; i += 2)
        world_add_joint(scene, (int)(i / 2) % JOINT_KINDS, scene->bodies.items[i],
                        scene->bodies.items[i + 1]);
}

static void a_run_is_the_same_if_its_scratch_is_dropped_before_every_step(void **state) {
    (void)state;
    world kept = world_new(TUNED, 5, 1), dropped = world_new(TUNED, 5, 1);
    add_jointed_pile(&kept);
    add_jointed_pile(&dropped);
    amc_step_scratch *scratch = dropped.stepper->scratch;
    for (int i = 0; i < 200; i++) {
        amc_step_scratch_clear(scratch);
        *scratch = (amc_step_scratch){.solver.kernel = scratch->solver.kernel,
                                      .soft.kernel = scratch->soft.kernel,
                                      .adapters = {scratch->adapters[0], scratch->adapters[1]}};
        world_step(&kept, 1);
        world_step(&dropped, 1);
    }
    assert_int_equal(world_hash(&dropped), world_hash(&kept));
    world_free(&kept);
    world_free(&dropped);
}

static bool is_on(const amc_heap *heap, const void *address) {
    for (amc_link *link = heap->regions.first; link; link = link->next) {
        const amc_region *region = AMC_MEMBER(link, amc_region, link);
        if ((uintptr_t)address - (uintptr_t)region < region->size) return true;
    }
    return false;
}

/* Gives the world a space and a stepper on the heap, and returns the space that it had. */
static cpSpace *move_onto(amc_heap *heap, world *scene) {
    cpSpace *first = scene->space;
    scene->space = amc_space_new(heap);
    cpSpaceSetGravity(scene->space, cpSpaceGetGravity(first));
    cpSpaceSetCollisionSlop(scene->space, cpSpaceGetCollisionSlop(first));
    scene->stepper = amc_stepper_new_on(heap, scene->space);
    assert_true(amc_stepper_set_substeps(scene->stepper, chosen_substeps()));
    return first;
}

static void arbiters_are_on_the_heap_and_outlive_the_stepper(void **state) {
    (void)state;
    amc_heap heap;
    amc_heap_init(&heap, amc_heap_is_watched());
    world scene = world_new(STOCK, 5, 1);
    cpSpace *first = move_onto(&heap, &scene);
    world_add_heap(&scene, 10, 6);
    world_step(&scene, 100);

    const amc_stepper *stepper = scene.stepper;
    assert_true(is_on(&heap, stepper) && is_on(&heap, stepper->proxies.all.items) &&
                is_on(&heap, stepper->proxies.forest.nodes.items) &&
                is_on(&heap, stepper->pairs.active.items));
    assert_true(amc_is_resource(stepper->scratch));
    const cpArray *arbiters = scene.space->arbiters;
    assert_true(arbiters->num > 60);
    for (int i = 0; i < arbiters->num; i++) {
        const cpArbiter *arbiter = arbiters->arr[i];
        assert_true(is_on(&heap, arbiter) && is_on(&heap, arbiter->contacts));
    }

    amc_stepper_free(scene.stepper);
    scene.stepper = NULL;
    assert_true(is_on(&heap, arbiters->arr[0]));
    world_step(&scene, 20);
    assert_true(arbiters->num > 60);

    amc_space_free(scene.space);
    assert_null(heap.regions.first);
    amc_heap_destroy(&heap);
    scene.space = first;
    /* Freeing the world wakes its bodies, which would follow their arbiters. */
    for (size_t i = 0; i < scene.bodies.count; i++) scene.bodies.items[i]->arbiterList = NULL;
    world_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_run_is_the_same_if_its_scratch_is_dropped_before_every_step),
        cmocka_unit_test(arbiters_are_on_the_heap_and_outlive_the_stepper),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
