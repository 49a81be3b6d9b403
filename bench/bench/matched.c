#include "matched.h"

#include <string.h>

/* Each row is the cheapest that was found, among some dozens of settings, whose every measure is
 * within a quarter of Box2D 3.1.1's or better. Find them again when the solver changes. */
static const bench_match matches[] = {
    {"net", {.iterations = 10, .repeats = 4}},
};

bench_match bench_match_for(const char *scene) {
    for (size_t i = 0; i < sizeof matches / sizeof *matches; i++)
        if (strcmp(matches[i].scene, scene) == 0) return matches[i];
    return (bench_match){scene};
}
