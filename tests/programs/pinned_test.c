/* The state hashes of a dozen scenes under each step, so that a change which is meant to leave
 * every result alone can be shown to. One that is meant to change them pastes in the hashes that
 * this test prints, and says why in its commit. */
#include "report.h"
#include "support/chosen_stepper.h"
#include "support/fixture.h"
#include "support/program.h"

#include "scenes/scene_world.h"

#include <amc/internal/array.h>
#include <amc/internal/hash.h>
#include <amc/physics.h>

#include <inttypes.h>
#include <stdlib.h>

enum { BODIES = 300, FRAMES = 600 };

typedef struct pinned_scene {
    const char *name;
    /* These are under the tuned step, the stock one and sub-steps. */
    uint64_t hashes[3];
} pinned_scene;

static const pinned_scene BENCHMARK_SCENES[] = {
    {"pile", {0xe7d344c2dba35d7eu, 0xa108492bc5e5878eu, 0x3ae92dfbd9e784c8u}},
    {"pyramids", {0x554c16e3e6a813e0u, 0x9dad063471283eddu, 0xf4aa0188e5a785fbu}},
    {"swarm", {0xb17b2433f3dc3dbeu, 0x24bcfd474f4b6ec7u, 0xc99d8fae29bf477cu}},
    {"tumbler", {0x5bdc53e12e0687b4u, 0xf8162549ed7013b0u, 0x4e8ce3283bb45ab0u}},
    {"chains", {0xbdaefcc1508e22dfu, 0x602f333e3f866d49u, 0xcc34c2152a2cf5dbu}},
    {"churn", {0x3922c89128b3bc78u, 0x2a07333cc664497au, 0x8883adf4033eaffau}},
};

static const pinned_scene DEMO_SCENES[] = {
    {"joints", {0x7beb2facd6616699u, 0x292b798efb61ca14u, 0x746b6064031e1d31u}},
    {"platformer", {0xc8375e1ce9936ad2u, 0x81b01206ccff1ffdu, 0x246dbb2a7a24d8eeu}},
    {"slice", {0x008cb343a2d51ac0u, 0x8ab77d60627f356cu, 0xafbe375534b80978u}},
    {"buoyancy", {0xddb72620db5d8a5au, 0x99ab3218ef706147u, 0xc3b1e550cfb07ff9u}},
    {"bullets", {0x5350325b08c9064cu, 0x6a6a80aebe9831c0u, 0x454d49800c0eab0eu}},
    {"meadow", {0xabbe42899293bdbeu, 0x84f10c3e493edc29u, 0x9f783da5f6ddc270u}},
};

/* The first two steps, and some of the demos, call Chipmunk's binary, which calls libm, so the
 * hashes hold only where those two round as they did when the hashes were pinned: Debian 12, on an
 * x86-64 with FMA. */
static const uint64_t PINNED_ARITHMETIC = 0x7885c2f862b8bfd0u;

static uint64_t hash_arithmetic(void) {
    amc_rng rng = {1};
    uint64_t hash = 0;
    for (int i = 0; i < 100000; i++) {
        double x = amc_rng_range(&rng, 0, 10), y = amc_rng_range(&rng, 0, 1);
        const double results[] = {sin(x),    cos(x),      exp(-x),
                                  pow(y, x), atan2(y, x), cpMomentForBox(1, x, y)};
        for (size_t n = 0; n < AMC_COUNT_OF(results); n++) hash = amc_hash_double(hash, results[n]);
    }
    return hash;
}

static uint64_t run_benchmark_scene(const char *name) {
    amc_scene_kind kind;
    amc_scene scene;
    assert_true(amc_scene_find(name, &kind) && amc_scene_init(&scene, kind, BODIES));
    assert_true(amc_open(&(amc_app_desc){.settings.single_thread = true}));
    amc_scene_world_add(&scene);
    run_frames(FRAMES);
    uint64_t hash = amc_app_status().state_hash;
    assert_int_equal(amc_close(), 0);
    amc_scene_destroy(&scene);
    return hash;
}

static uint64_t run_demo_scene(const char *name) {
    const char *path = scratch_path("pinned.json");
    bool is_meadow = strcmp(name, "meadow") == 0;
    program run;
    assert_int_equal(program_run(&run, is_meadow ? PROGRAM("meadow") : PROGRAM("playground"),
                                 "--headless", "--frames=600", "--report", path,
                                 chosen_substeps() ? "--substeps=4" : "--substeps=0",
                                 is_meadow ? NULL : "--scene", name),
                     0);
    return strtoull(read_report(path).state_hash, NULL, 16);
}

static void check_scenes(const pinned_scene *scenes, size_t count, uint64_t (*run)(const char *)) {
    uint64_t arithmetic = hash_arithmetic();
    if (arithmetic != PINNED_ARITHMETIC) {
        print_message("No hashes are pinned for this libm and Chipmunk, %#018" PRIx64 ".\n",
                      arithmetic);
        skip();
    }
    size_t changed = 0;
    for (const pinned_scene *scene = scenes; scene < scenes + count; scene++) {
        uint64_t hash = run(scene->name);
        if (hash == scene->hashes[chosen_substeps() ? 2 : chosen_stepper()]) continue;
        print_error("%s now has %#018" PRIx64 "\n", scene->name, hash);
        changed++;
    }
    assert_int_equal(changed, 0);
}

static void the_benchmark_scenes_keep_their_hashes(void **state) {
    (void)state;
    check_scenes(BENCHMARK_SCENES, AMC_COUNT_OF(BENCHMARK_SCENES), run_benchmark_scene);
}

static void the_demo_scenes_keep_their_hashes(void **state) {
    (void)state;
    check_scenes(DEMO_SCENES, AMC_COUNT_OF(DEMO_SCENES), run_demo_scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(the_benchmark_scenes_keep_their_hashes),
        cmocka_unit_test(the_demo_scenes_keep_their_hashes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
