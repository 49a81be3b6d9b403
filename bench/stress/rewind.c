/* Restores without end must not make the heap grow. A round runs the same lap again and again, from
 * one snapshot: bodies come, go, sleep and wake, the world is reset, and snapshots are taken,
 * restored and freed. Every lap must end with the same hash, and leave the heap as it was. */
#include "stress.h"

#include <amc/profile.h>
#include <amc/snapshot.h>

#include <inttypes.h>

enum { RESTORES = 10000, QUICK_RESTORES = 400, RESTORES_PER_LAP = 100, WARM_LAPS = 2 };
enum { BOXES = 40, SLOTS = 5, FRAMES_TO_SLEEP = 60 };

/* Snapshots hold this. */
static struct {
    amc_manager manager;
    amc_body boxes[BOXES];
} world;

static void touch(amc_control self, const amc_contact *contact) {
    (void)contact;
    ++*(int *)amc_control_data(self);
}

static void add_box(int index) {
    int column = index / 2, row = index % 2;
    amc_body box = add_body(world.manager, amc_v2(2 * column - BOXES / 2.0, 0.5 + row),
                            (amc_body_desc){.shape = amc_box(1, 1), .material.friction = 0.8});
    amc_control_add(amc_body_owner(box),
                    &(amc_control_desc){.data = AMC_ZEROED(int), .contact_begin = touch});
    world.boxes[index] = box;
}

static void build(void) {
    if (amc_manager_is_alive(world.manager)) amc_manager_remove(world.manager);
    world.manager = amc_manager_add(NULL);
    add_pen(world.manager, BOXES);
    for (int i = 0; i < BOXES; i++) add_box(i);
}

static void initialize(void *user) {
    (void)user;
    amc_snapshot_include(&world, sizeof world);
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.1});
    build();
}

static void disturb(amc_rng *rng) {
    int index = amc_rng_int(rng, 0, BOXES - 1), whim = amc_rng_int(rng, 0, 99);
    if (whim < 4) {
        CHECK(whim < 2 ? amc_reset(1) : amc_physics_reset(), "a reset failed");
        build();
    } else if (whim < 50) {
        amc_controlee_remove(amc_body_owner(world.boxes[index]));
        add_box(index);
    } else {
        amc_body_apply_impulse(world.boxes[index], amc_v2(0, 2));
    }
}

static int count_sleepers(void) {
    int count = 0;
    for (int i = 0; i < BOXES; i++) count += amc_body_is_sleeping(world.boxes[i]);
    return count;
}

static void restore(amc_snapshot snapshot) {
    CHECK(amc_snapshot_restore(snapshot), "a restore failed");
    count_restore();
    count_operations(1);
}

/* Returns a digest of every frame's hash. */
static uint64_t run_lap(amc_snapshot start, amc_rng rng) {
    amc_snapshot slots[SLOTS] = {0};
    uint64_t digest = 0;
    for (int i = 0; i < RESTORES_PER_LAP; i++) {
        disturb(&rng);
        for (int frames = amc_rng_int(&rng, 1, 3); frames > 0; frames--) {
            run_frame();
            digest = mix(digest ^ amc_app_status().state_hash, count_sleepers());
        }
        amc_snapshot *slot = &ONE_OF(&rng, slots);
        if (slot->id) amc_snapshot_free(*slot);
        *slot = amc_snapshot_take();
        amc_snapshot chosen = ONE_OF(&rng, slots);
        restore(chosen.id && i < RESTORES_PER_LAP - 1 && chance(&rng, 0.95) ? chosen : start);
    }
    for (size_t i = 0; i < SLOTS; i++) {
        if (slots[i].id) amc_snapshot_free(slots[i]);
    }
    return digest;
}

static void run_laps(stress_round *round, uint64_t laps) {
    for (int i = 0; i < FRAMES_TO_SLEEP; i++) run_frame();
    CHECK(count_sleepers() == BOXES, "only %d boxes sleep", count_sleepers());
    amc_snapshot start = amc_snapshot_take();
    uint64_t first = run_lap(start, round->rng);
    size_t warm = 0;
    for (uint64_t lap = 2; lap <= laps; lap++) {
        CHECK(run_lap(start, round->rng) == first, "lap %" PRIu64 " differs from the first", lap);
        count_rerun();
        size_t heap = amc_profile_memory();
        if (lap <= WARM_LAPS) warm = heap;
        note_heap_among_restores(warm, heap);
        CHECK(heap <= warm + HEAP_SLACK,
              "the heap has grown from %zu to %zu bytes in %" PRIu64 " restores", warm, heap,
              lap * RESTORES_PER_LAP);
    }
}

void stress_rewind(stress_round *round) {
    amc_settings settings = round_settings(round, AMC_CLOCK_LOCKSTEP, 60);
    settings.stall_ms = 0;
    open_app((amc_app_desc){.initialize = initialize, .settings = settings});
    uint64_t restores = round->restores ? round->restores
                        : round->quick  ? QUICK_RESTORES
                                        : RESTORES;
    if (amc_app_settings().stepper != AMC_STEPPER_STOCK) {
        count_restorable_round();
        run_laps(round, (restores + RESTORES_PER_LAP - 1) / RESTORES_PER_LAP);
    }
    close_app();
}
