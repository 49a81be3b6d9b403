/* Plays the tutorial's game. documents.sh appends it to the game, and renames amc_run `play`. */

static double rise_after_space(void) {
    double start = amc_controlee_position(ball).y;
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_PRESS, .button = AMC_KEY_SPACE});
    amc_input_inject(&(amc_input_event){.type = AMC_INPUT_RELEASE, .button = AMC_KEY_SPACE});
    for (int i = 0; i < 15; i++) amc_frame();
    return amc_controlee_position(ball).y - start;
}

int play(const amc_app_desc *desc) {
    if (!amc_open(desc)) return 1;
    /* The last place is in the air, beside the ground and as low as a ball that rests on it. */
    const struct {
        amc_vec2 position;
        int frames;
    } places[] = {{{0, 1}, 60}, {{21, 7}, 60}, {{30, 0.55}, 3}};
    for (size_t i = 0; i < sizeof places / sizeof *places; i++) {
        amc_controlee_set_position(ball, places[i].position);
        amc_body_set_velocity(amc_body_of(ball), amc_v2(0, 0));
        for (int frame = 0; frame < places[i].frames; frame++) amc_frame();
        printf("%s, ", rise_after_space() > 1 ? "jumps" : "falls");
    }
    return amc_close();
}
