/* The order of updates, and what searches find, agree with plain arrays through random changes. */
#include "modes.h"

#include <string.h>

enum { OWNERS = 300, CONTROLS = 4000, NAMES = 60 };

typedef struct known_control {
    amc_control handle;
    int owner, name;
    bool updates;
    uint64_t added_in, updated_in;
} known_control;

static struct {
    amc_rng rng;
    amc_controlee owners[OWNERS];
    known_control controls[CONTROLS];
    int owner_count, control_count;
    /* This is the place, in the documented order, of the frame's latest update. */
    int last_place;
} model;

static int pick(int count) {
    return amc_rng_int(&model.rng, 0, count - 1);
}

/* A name is one character, which lasts until the next call. */
static const char *text_of(int name) {
    static char text[2];
    text[0] = (char)('0' + name);
    return text;
}

static void change_something(void);

static void update(amc_control self, double dt) {
    (void)dt;
    known_control *known = amc_control_data(self);
    int place = known->owner * CONTROLS + (int)(known - model.controls);
    assert_true(amc_control_is_alive(self));
    assert_true(place > model.last_place);
    assert_true(known->added_in < amc_app_status().frames);
    model.last_place = place;
    known->updated_in = amc_app_status().frames;
    if (pick(40) == 0) change_something();
    /* The Control that was added next is often the next to be updated, so this removes it. */
    if (pick(200) == 0 && amc_control_is_alive(known[1].handle))
        amc_control_remove(known[1].handle);
}

/* Half of the picks are among the first two owners, so that those two get many Controls. */
static int pick_owner(void) {
    return pick(2) ? pick(2) : pick(model.owner_count);
}

static void add_control(void) {
    int owner = pick_owner();
    if (model.control_count + 1 == CONTROLS || !amc_controlee_is_alive(model.owners[owner])) return;
    known_control *known = &model.controls[model.control_count++];
    *known = (known_control){.owner = owner,
                             .name = pick(NAMES),
                             .updates = pick(2),
                             .added_in = amc_app_status().frames};
    /* A `local` block delays the cleanup, so removed neighbours are freed in any order. */
    known->handle = amc_control_add(model.owners[owner],
                                    &(amc_control_desc){.name = text_of(known->name),
                                                        .data = AMC_BORROW(known),
                                                        .update = known->updates ? update : NULL,
                                                        .local.size = (size_t)pick(2)});
}

static void check_search(void) {
    int owner = pick_owner(), name = pick(NAMES);
    if (!amc_controlee_is_alive(model.owners[owner])) return;
    uint64_t expected = 0;
    for (int i = 0; i < model.control_count && !expected; i++) {
        const known_control *known = &model.controls[i];
        if (known->owner == owner && known->name == name && amc_control_is_alive(known->handle))
            expected = known->handle.id;
    }
    assert_int_equal(amc_control_find(model.owners[owner], text_of(name)).id, expected);
}

static void check_walk(void) {
    amc_controlee walked = amc_manager_first(world);
    for (int i = 0; i < model.owner_count; i++) {
        if (!amc_controlee_is_alive(model.owners[i])) continue;
        assert_int_equal(walked.id, model.owners[i].id);
        walked = amc_controlee_next(walked);
    }
    assert_int_equal(walked.id, 0);
}

static void change_something(void) {
    int choice = pick(20);
    if (model.owner_count < 3 || (choice < 2 && model.owner_count < OWNERS)) {
        model.owners[model.owner_count++] = amc_controlee_add(world, NULL);
    } else if (choice < 4) {
        amc_controlee victim = model.owners[2 + pick(model.owner_count - 2)];
        if (amc_controlee_is_alive(victim)) amc_controlee_remove(victim);
        check_walk();
    } else if (choice < 11 && model.control_count) {
        amc_control victim = model.controls[pick(model.control_count)].handle;
        if (amc_control_is_alive(victim)) amc_control_remove(victim);
    } else {
        add_control();
    }
    if (model.owner_count >= 3) check_search();
}

static void updates_and_searches_keep_their_order_through_random_changes(void **state) {
    memset(&model, 0, sizeof model);
    model.rng.state = 11;
    open_scenario(state, &(scenario){0});
    for (uint64_t frame = 1; frame <= 200; frame++) {
        for (int changes = pick(30); changes > 0; changes--) change_something();
        model.last_place = -1;
        run_frames(1);
        check_walk();
        for (int i = 0; i < model.control_count; i++) {
            const known_control *known = &model.controls[i];
            if (known->updates && known->added_in < frame && amc_control_is_alive(known->handle))
                assert_int_equal(known->updated_in, frame);
        }
    }
    assert_true(model.control_count > 1000);
}

static void a_walk_goes_on_from_a_controlee_that_outlasts_its_removed_neighbour(void **state) {
    open_scenario(state, &(scenario){0});
    amc_controlee with_body = add_ball(amc_v2(0, 0)), without = amc_controlee_add(world, NULL);
    amc_controlee_remove(with_body);
    amc_controlee_remove(without);
    assert_int_equal(amc_manager_first(world).id, 0);

    run_frames(1);
    amc_controlee late = amc_controlee_add(world, NULL);
    assert_int_equal(amc_manager_first(world).id, late.id);
    assert_int_equal(amc_controlee_next(with_body).id, late.id);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_lockstep(a_walk_goes_on_from_a_controlee_that_outlasts_its_removed_neighbour),
        in_lockstep(updates_and_searches_keep_their_order_through_random_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
