#include "matched.h"

#include <string.h>

/* Each row is the cheapest of the settings tried with which no measure is more than a
 * quarter above Box2D 3.1.1's. Where none did that, it is one past which more work gained little.
 * A change to the solver calls for a new search. */
static const bench_match matches[] = {
    {"net", {.iterations = 80, .joint_bias = 0.05}},
    {"big_pyramid",
     {.iterations = 20, .slop = 0.002, .contact_bias = 0.2},
     "the pyramid is still swaying at the end, even with 40 iterations"},
    {"many_pyramids", {.iterations = 6, .slop = 0.001, .contact_bias = 0.2}},
    {"ragdolls",
     {.repeats = 2, .iterations = 5, .slop = 0.002, .contact_bias = 0.8},
     "limbs sink into the floor as they land, even with four steps in one"},
    {"smash", {.slop = 0.002, .contact_bias = 0.3}},
    {"spinner",
     {.repeats = 4, .iterations = 5, .slop = 0.005, .contact_bias = 0.9},
     "a few bodies pass through the wall, even with eight steps in one"},
    {"drum", {.slop = 0.005, .contact_bias = 0.2}},
};

bench_match bench_match_for(const char *scene) {
    for (size_t i = 0; i < sizeof matches / sizeof *matches; i++)
        if (strcmp(matches[i].scene, scene) == 0) return matches[i];
    return (bench_match){scene};
}
