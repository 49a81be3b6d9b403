/* With sub-steps, these hashes and the recording hold on every platform, with every compiler and at
 * every level of optimisation. A change that is meant to change results pastes in the hashes that
 * this test prints, and runs it with --record on x86-64 Linux. */
#include "physics/rig.h"
#include "scenes.h"

#include "scenes/scene_world.h"
#include "stepper/stepper.h"
#include "tick/physics_world.h"

#include <inttypes.h>

#define RECORDING AMC_SUBSTEPS_TESTS_DIR "/edits.amcr"

enum { BODIES = 120, FRAMES = 300 };

static const amc_physics_desc PHYSICS = {
    .gravity = {0.3, -9.81}, .drag = 0.05, .sleep_after = 0.4, .substeps = 4};

typedef struct pinned_scene {
    const char *name;
    /* This is null for a scene of the benchmarks. */
    void (*build)(void);
    uint64_t hash;
} pinned_scene;

static const pinned_scene SCENES[] = {
    {"pile", NULL, 0x72cd7748e46973bfu},
    {"pyramids", NULL, 0xdcdb934286995bd7u},
    {"swarm", NULL, 0xe190d979fc1c1189u},
    {"tumbler", NULL, 0x74607934e819b76fu},
    {"chains", NULL, 0x50e40a63ec60a6f5u},
    {"churn", NULL, 0xd346e76cd9fa6894u},
    {"joints", build_joints, 0x13f9b9ae380f41f7u},
    {"shapes", build_shapes, 0x575a13883788dc4bu},
    {"terrain", build_terrain, 0xb32692f598049537u},
    {"grid", build_grid, 0xe2875f5bdb0fb4f9u},
    {"bullets", build_bullets, 0x515578c83b9db9c8u},
    {"ragdolls", build_ragdolls, 0xa662570552f9526cu},
    {"movers", build_movers, 0x658d4493dc72e903u},
    {"edits", build_edits, 0x78173b84a3eba3adu},
};

static void use_portable_kernel(amc_tick *tick) {
    amc_stepper_use_portable_kernel(amc_physics_world_of(tick)->stepper);
}

static uint64_t hash_of(const pinned_scene *pinned, bool portable) {
    amc_settings settings = {.single_thread = true, .substeps = 4};
    amc_scene scene = {0};
    amc_scene_kind kind;
    if (pinned->build) {
        rig_open_with(PHYSICS, settings);
        pinned->build();
    } else {
        assert_true(amc_scene_find(pinned->name, &kind) && amc_scene_init(&scene, kind, BODIES));
        assert_true(driven_open(&(amc_app_desc){.settings = settings}));
        amc_scene_world_add(&scene);
    }
    if (portable)
        amc_control_add(amc_controlee_add(amc_manager_add(NULL), NULL),
                        &(amc_control_desc){.attach = use_portable_kernel});
    run_frames(FRAMES);
    uint64_t hash = amc_app_status().state_hash;
    assert_int_equal(amc_close(), 0);
    amc_scene_destroy(&scene);
    return hash;
}

static void check_hashes(bool portable) {
    size_t changed = 0;
    for (const pinned_scene *scene = SCENES; scene < SCENES + AMC_COUNT_OF(SCENES); scene++) {
        uint64_t hash = hash_of(scene, portable);
        if (hash == scene->hash) continue;
        print_error("%s now has %#018" PRIx64 "\n", scene->name, hash);
        changed++;
    }
    assert_int_equal(changed, 0);
}

static void the_scenes_keep_their_hashes(void **state) {
    (void)state;
    check_hashes(false);
}

static void the_portable_kernel_gives_the_same_hashes(void **state) {
    (void)state;
    check_hashes(true);
}

/* It asks for no sub-steps, so a replay must take them from the recording. */
static void initialize(void *user) {
    (void)user;
    amc_physics_add(
        &(amc_physics_desc){.gravity = PHYSICS.gravity, .sleep_after = PHYSICS.sleep_after});
    amc_manager_add(&(amc_manager_desc){.id = "things"});
    build_edits();
}

static int run(amc_settings settings) {
    return amc_run(
        &(amc_app_desc){.name = "edits", .initialize = initialize, .settings = settings});
}

static void a_recording_from_x86_64_linux_replays(void **state) {
    (void)state;
    assert_int_equal(run((amc_settings){.replay = RECORDING}), 0);
    assert_contains(log_last_remark(), "matched for 240 of its 240 frames");
}

int main(int argc, char **argv) {
    if (argc > 1 && strcmp(argv[1], "--record") == 0) {
        return run((amc_settings){
            .clock = AMC_CLOCK_REAL, .fps = 90, .frames = 240, .record = RECORDING, .substeps = 4});
    }
    const struct CMUnitTest tests[] = {
        app_test(the_scenes_keep_their_hashes),
        app_test(the_portable_kernel_gives_the_same_hashes),
        app_test(a_recording_from_x86_64_linux_replays),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
