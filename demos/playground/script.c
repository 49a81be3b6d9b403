#include "playground.h"

void play(const gesture *script, double from, double to) {
    for (const gesture *g = script; g->button; g++) {
        double end = g->start + g->seconds;
        if (to <= g->start || from > end) continue;
        if (g->button == AMC_MOUSE_LEFT) {
            double done = from <= g->start ? 0 : fmin((to - g->start) / g->seconds, 1);
            amc_vec2 mouse = amc_world_to_screen(amc_vec2_lerp(g->from, g->to, done));
            amc_input_inject(&(amc_input_event){.type = AMC_INPUT_MOUSE, .value = mouse});
        }
        if (from <= g->start)
            amc_input_inject(&(amc_input_event){.type = AMC_INPUT_PRESS, .button = g->button});
        if (to > end)
            amc_input_inject(&(amc_input_event){.type = AMC_INPUT_RELEASE, .button = g->button});
    }
}
