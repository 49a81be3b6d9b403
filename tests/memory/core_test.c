#include "sweep.h"

#include "support/program.h"

#include <amc/tween.h>

static amc_manager things;

static void add_thing(void) {
    amc_controlee parent = amc_controlee_add(
        things, &(amc_controlee_desc){.name = "thing", .data = AMC_ZEROED(double)});
    amc_controlee child =
        amc_controlee_add(things, &(amc_controlee_desc){.name = "part", .parent = parent});
    amc_tween wait = amc_timer_add(parent, &(amc_timer_desc){.data = AMC_ZEROED(int)});
    amc_tween_add(child, &(amc_tween_desc){AMC_TWEEN_SCALE, .seconds = 1, .after = wait});
    amc_machine_add(parent, &(amc_machine_desc){.data = AMC_ZEROED(int)});
    amc_control_add(child, &(amc_control_desc){.name = "counted",
                                               .data = AMC_COPY(int, 1),
                                               .initialize = sweep_count_initialize,
                                               .cleanup = sweep_count_cleanup});
}

static void take_post(void *user, const void *bytes, size_t size) {
    (void)user, (void)bytes, (void)size;
    add_thing();
}

static void initialize(void *user) {
    (void)user;
    things = amc_manager_add(&(amc_manager_desc){.id = "Things", .data = AMC_ZEROED(int)});
    /* These are enough Managers to make the tables grow. */
    for (int i = 0; i < 20; i++) amc_manager_add(&(amc_manager_desc){0});
    add_thing();
}

static void update(void *user, double dt) {
    (void)user;
    amc_zone_begin("update");
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_A});
    if (amc_app_status().frames < 4) amc_mailbox_post(amc_app_mailbox(), &dt, sizeof dt);
    if (amc_app_status().frames == 2) amc_controlee_remove(amc_controlee_find("thing"));
    amc_zone_end();
}

static amc_app_desc program_with(amc_settings settings) {
    settings.frames = 4;
    return (amc_app_desc){
        .initialize = initialize, .update = update, .mail = take_post, .settings = settings};
}

static void the_object_model_survives_each_failure(void **state) {
    (void)state;
    sweep_allocations(program_with((amc_settings){0}));
}

static void writing_every_file_survives_each_failure(void **state) {
    (void)state;
    sweep_allocations(program_with(
        (amc_settings){.report = NULL_DEVICE, .trace = NULL_DEVICE, .record = NULL_DEVICE}));
}

static void a_replay_survives_each_failure(void **state) {
    (void)state;
    sweep_replay(program_with((amc_settings){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_object_model_survives_each_failure),
        app_test(writing_every_file_survives_each_failure),
        app_test(a_replay_survives_each_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
