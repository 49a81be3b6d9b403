/* The world's lists and counts stay consistent, and the validator notices when they are not. */
#include "things.h"

#include "world/world.h"

#include <string.h>

enum { MANAGERS = 3, CONTROLEES = 40, CONTROLS = 80, CHANGES = 4000 };

static void update(amc_control self, double dt) {
    (void)self;
    (void)dt;
}

static const amc_control_desc BUSY = {.name = "busy", .update = update}, IDLE = {.name = "idle"};

typedef struct scene {
    amc_rng rng;
    amc_manager managers[MANAGERS];
    amc_controlee controlees[CONTROLEES];
    amc_control controls[CONTROLS];
} scene;

static bool is_valid(void) {
    return amc_world_is_valid(amc_current_world());
}

static int pick(scene *all, int count) {
    return amc_rng_int(&all->rng, 0, count - 1);
}

static void change_manager(scene *all) {
    amc_manager *manager = &all->managers[pick(all, MANAGERS)];
    if (!amc_manager_is_alive(*manager)) {
        *manager = amc_manager_add(NULL);
    } else if (pick(all, 10) == 0) {
        amc_manager_remove(*manager);
    }
}

/* A parent always has a lower index than its child, so no Controlee becomes its own ancestor. */
static void change_controlee(scene *all) {
    int index = pick(all, CONTROLEES);
    amc_controlee *controlee = &all->controlees[index];
    amc_controlee parent = index ? all->controlees[pick(all, index)] : (amc_controlee){0};
    if (!amc_controlee_is_alive(parent)) parent.id = 0;
    amc_manager manager = all->managers[pick(all, MANAGERS)];

    if (!amc_controlee_is_alive(*controlee)) {
        if (amc_manager_is_alive(manager))
            *controlee = amc_controlee_add(manager, &(amc_controlee_desc){.parent = parent});
    } else if (pick(all, 4) == 0) {
        amc_controlee_remove(*controlee);
    } else {
        amc_controlee_set_parent(*controlee, parent);
    }
}

static void change_control(scene *all) {
    amc_control *control = &all->controls[pick(all, CONTROLS)];
    amc_controlee owner = all->controlees[pick(all, CONTROLEES)];
    if (amc_control_is_alive(*control)) {
        amc_control_remove(*control);
    } else if (amc_controlee_is_alive(owner)) {
        *control = amc_control_add(owner, pick(all, 3) ? &BUSY : &IDLE);
    }
}

static void the_world_stays_valid_through_random_changes(void **state) {
    (void)state;
    open_empty_app();
    scene all = {.rng = {5}};
    for (int i = 0; i < CHANGES; i++) {
        int choice = pick(&all, 20);
        if (choice == 0) {
            run_frames(1);
        } else {
            (choice < 3 ? change_manager : choice < 11 ? change_controlee : change_control)(&all);
        }
        assert_true(is_valid());
    }
    assert_true(amc_current_world()->last_serial > CHANGES / 8);
}

/* Gives a field a wrong value, sees the validator object, and puts the field back. */
#define assert_noticed(field, wrong)           \
    do {                                       \
        unsigned char right[sizeof(field)];    \
        memcpy(right, &(field), sizeof right); \
        (field) = (wrong);                     \
        bool noticed = !is_valid();            \
        memcpy(&(field), right, sizeof right); \
        assert_true(noticed);                  \
        assert_true(is_valid());               \
    } while (0)

static void the_validator_notices_a_wrong_link_or_count(void **state) {
    (void)state;
    open_empty_app();
    amc_world *world = amc_current_world();
    amc_manager owner = amc_manager_add(NULL);
    amc_controlee older = amc_controlee_add(owner, NULL);
    amc_controlee newer = amc_controlee_add(owner, &(amc_controlee_desc){.parent = older});
    amc_control_add(newer, &BUSY);
    amc_control_add(older, &BUSY);
    amc_control gone = amc_control_add(newer, &IDLE);
    amc_control_remove(gone);

    amc_manager_node *manager = amc_node_find(world, AMC_MANAGER, owner.id);
    amc_controlee_node *parent = amc_node_find(world, AMC_CONTROLEE, older.id);
    amc_controlee_node *child = amc_node_find(world, AMC_CONTROLEE, newer.id);
    amc_node *removed = amc_node_find(world, AMC_CONTROL, gone.id);
    assert_noticed(manager->live_controlees, 1);
    assert_noticed(manager->node.dependants, 3);
    assert_noticed(manager->updaters.first, NULL);
    assert_noticed(manager->updaters_unsorted, false);
    assert_noticed(parent->node.dependants, 1);
    assert_noticed(parent->height_bound, 0);
    assert_noticed(child->parent, NULL);
    assert_noticed(child->node.serial, parent->node.serial);
    assert_noticed(child->node.sibling.previous, &child->node.sibling);
    assert_noticed(removed->owner, &parent->node);
    assert_noticed(removed->skip_to, &child->node);
    assert_noticed(world->first_removed, NULL);
    assert_noticed(world->last_removed, NULL);
    assert_noticed(world->pools[AMC_CONTROL].count, 2);
    assert_noticed(world->manager_ids.count, 2);
    assert_noticed(world->kinds.unused_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_world_stays_valid_through_random_changes),
        app_test(the_validator_notices_a_wrong_link_or_count),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
