/* What a player brings to a game: bindings, typed text and saves. */
#include "sweep.h"

#include "support/files.h"

#include <amc/action.h>
#include <amc/physics.h>
#include <amc/save.h>

static void initialize(void *user) {
    (void)user;
    amc_action_bind("early", &(amc_action_desc){{AMC_KEY_A}});
    amc_physics_add(NULL);
    amc_action_bind("late", &(amc_action_desc){{AMC_KEY_A}});
    amc_save_write("slot", "bytes", 5);
    amc_save_read("slot");
    amc_input_inject(&(amc_input_event){AMC_INPUT_TEXT, .character = 'a'});
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_A});
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    amc_action_swallow("late");
}

static amc_app_desc program_with(amc_settings settings) {
    settings.frames = 3;
    settings.single_thread = true;
    settings.saves = AMC_SAVES_IN_MEMORY;
    return (amc_app_desc){.initialize = initialize, .update = update, .settings = settings};
}

static void actions_text_and_saves_survive_each_failure(void **state) {
    (void)state;
    sweep_allocations(program_with((amc_settings){0}));
}

static void their_replay_survives_each_failure(void **state) {
    (void)state;
    sweep_replay(program_with((amc_settings){0}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(actions_text_and_saves_survive_each_failure),
        app_test(their_replay_survives_each_failure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
