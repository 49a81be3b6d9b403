/* Plays the level guide's game. documents.sh appends it to the game, and renames amc_run `play`. */
#include <stdio.h>

static void run_to(double x) {
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_PRESS, .button = AMC_KEY_RIGHT});
    for (int i = 0; i < 300 && amc_controlee_position(hero).x < x; i++) amc_frame();
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_RELEASE, .button = AMC_KEY_RIGHT});
    for (int i = 0; i < 10; i++) amc_frame();
}

/* The hero crosses the hill, jumps from its foot onto the planks, and runs along them. */
int play(const amc_app_desc *desc) {
    if (!amc_open(desc)) return amc_close();
    run_to(10.7);
    printf("%d on the hill, ", score);
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_PRESS, .button = AMC_KEY_SPACE});
    run_to(13);
    for (int i = 0; i < 60; i++) amc_frame();
    run_to(15.5);
    printf("%d in all\n", score);
    return amc_close();
}
