/* Taking, restoring and freeing snapshots at random, between the stages of a round and from its
 * hooks. The traveller has a random stream of its own, so a re-run has its snapshots in other
 * places than the first run had. */
#include "monkey.h"

enum { SLOTS = 6, WATCHED = 64 };

/* A watched handle was made after so many observations. */
typedef struct watched_handle {
    handle_kind kind;
    uint64_t id, made_at;
    /* The latest restore went back to before it was made. */
    bool is_undone;
} watched_handle;

typedef struct time_traveller {
    amc_rng rng;
    bool is_active;
    int frames_left;
    amc_snapshot slots[SLOTS];

    /* This counts the stages that have begun, and those of restores between them. */
    uint64_t stages;
    bool is_one_frame;
    /* The traveller acts in the hook that brings this down to zero. */
    int hooks_to_go;
    /* No whole frame has been compared since the latest restore. */
    bool is_uncounted;

    watched_handle watched[WATCHED];
    size_t handles_made;
} time_traveller;

static time_traveller traveller;

/* Snapshots hold this copy of `stages`, so the two differ after a restore. */
static uint64_t stages_inside;

void traveller_start(travel_plan plan) {
    traveller = (time_traveller){{plan.seed}, .is_active = true, .frames_left = plan.frames};
    traveller.hooks_to_go = amc_rng_int(&traveller.rng, 0, 200);
    stages_inside = 0;
    CHECK(amc_snapshot_include(&stages_inside, sizeof stages_inside), "%s", amc_last_error());
}

void traveller_stop(void) {
    traveller.is_active = false;
}

static bool is_stock(void) {
    return amc_app_settings().stepper == AMC_STEPPER_STOCK;
}

static bool was_refused_for(const char *function, const char *cause) {
    const char *error = amc_last_error();
    return strncmp(error, function, strlen(function)) == 0 && strstr(error, cause);
}

static amc_snapshot *any_slot(void) {
    return &ONE_OF(&traveller.rng, traveller.slots);
}

static void empty(amc_snapshot *slot) {
    if (slot->id) CHECK(amc_snapshot_free(*slot), "a free failed: %s", amc_last_error());
    *slot = (amc_snapshot){0};
}

static void keep(amc_snapshot taken) {
    CHECK(taken.id, "a snapshot was not taken: %s", amc_last_error());
    amc_snapshot *slot = any_slot();
    empty(slot);
    *slot = taken;
}

/* Returns whether there was a snapshot to restore. */
static bool restore_any(void) {
    amc_snapshot chosen = *any_slot();
    if (!chosen.id || traveller.frames_left <= 0) return false;
    CHECK(amc_snapshot_restore(chosen), "a restore failed: %s", amc_last_error());
    return true;
}

/* Handles. */

void traveller_note_handle(const monkey *m, handle_kind kind, uint64_t id) {
    traveller.watched[traveller.handles_made++ % WATCHED] =
        (watched_handle){kind, id, m->observations};
}

/* They must stay stale while the re-run makes the same objects again. */
static void check_undone_handles(void) {
    for (size_t i = 0; i < WATCHED; i++) {
        const watched_handle *handle = &traveller.watched[i];
        if (!handle->is_undone) continue;
        CHECK(!is_alive(handle->kind, handle->id), "a handle from after a snapshot is alive");
    }
}

/* Returns whether there has been a restore since the stage began, and starts another stage. */
static bool notice_restore(const monkey *m) {
    bool was_restored = stages_inside != traveller.stages;
    stages_inside = ++traveller.stages;
    if (!was_restored) return false;
    count_restore();
    traveller.is_uncounted = true;
    for (size_t i = 0; i < WATCHED; i++)
        traveller.watched[i].is_undone = traveller.watched[i].made_at > m->observations;
    return true;
}

/* Hooks. */

/* A plain machine's hooks and a level's may run between frames as the caller's own code. A snapshot
 * would then be taken at once, in the middle of a turn. */
static bool is_put_off(place where) {
    return where != BETWEEN_FRAMES && where != LEVEL_HOOK && where < STATE_ENTER;
}

static bool may_extend(place where) {
    bool is_cleanup =
        where == MANAGER_CLEANUP || where == CONTROLEE_CLEANUP || where == CONTROL_CLEANUP;
    return traveller.is_one_frame || (!is_cleanup && where <= CONTROL_INITIALIZE);
}

void traveller_visit_hook(const monkey *m, place where) {
    if (!traveller.is_active || !is_allowed(m, CHANGE) || !is_put_off(where) ||
        !may_extend(where) || m->has_belongings || --traveller.hooks_to_go != 0 || is_stock())
        return;
    do {
        int whim = amc_rng_int(&traveller.rng, 0, 9);
        if (whim < 6) keep(amc_snapshot_take());
        if (whim == 6) empty(any_slot());
        if (whim > 6 && traveller.is_one_frame) restore_any();
    } while (chance(&traveller.rng, 0.4));
}

/* Between stages. */

static void check_stock_is_refused(void) {
    if (!amc_manager_find("PhysicsManager").id) return;
    CHECK(!amc_snapshot_take().id && was_refused_for("amc_snapshot_take", "the stock step"),
          "a snapshot under the stock step was not refused by name");
    CHECK(!amc_snapshot_restore(*any_slot()) &&
              was_refused_for("amc_snapshot_restore", "the stock step"),
          "a restore under the stock step was not refused by name");
}

static void check_belongings_are_refused(amc_snapshot taken) {
    static const char CAUSE[] = "of the program's own";
    CHECK(!taken.id && was_refused_for("amc_snapshot_take", CAUSE),
          "a snapshot of Chipmunk objects of the monkey's own was not refused by name");
    amc_snapshot earlier = *any_slot();
    if (!earlier.id) return;
    CHECK(!amc_snapshot_restore(earlier) && was_refused_for("amc_snapshot_restore", CAUSE),
          "a restore over Chipmunk objects of the monkey's own was not refused by name");
}

/* Taking a snapshot waits for the ticks, and in lockstep no more run until the next frame. Returns
 * whether the monkey is then known to have no belongings. */
static bool take_among_belongings(void) {
    amc_snapshot taken = amc_snapshot_take();
    bool is_known = amc_app_settings().clock == AMC_CLOCK_LOCKSTEP;
    belongings_state state = is_known ? survey_belongings() : OUT_OF_THE_SPACE;
    if (state == IN_THE_SPACE) check_belongings_are_refused(taken);
    if (state == OUT_OF_THE_SPACE) empty(&taken);
    if (state == NO_BELONGINGS) keep(taken);
    return state == NO_BELONGINGS;
}

static void free_any(void) {
    amc_snapshot *slot = any_slot(), freed = *slot;
    empty(slot);
    CHECK(!amc_snapshot_restore(freed) && !amc_snapshot_free(freed),
          "a freed snapshot is not stale");
}

static void travel(const monkey *m) {
    if (is_stock()) {
        check_stock_is_refused();
        return;
    }
    int whim = amc_rng_int(&traveller.rng, 0, 9);
    if (m->has_belongings && !take_among_belongings()) return;
    if (whim < 6) keep(amc_snapshot_take());
    if (whim == 6) free_any();
    if (whim <= 6) return;
    stages_inside = ++traveller.stages;
    if (restore_any()) CHECK(notice_restore(m), "a restore left a registered variable as it was");
}

void traveller_begin_stage(bool is_one_frame) {
    stages_inside = ++traveller.stages;
    traveller.is_one_frame = is_one_frame;
    traveller.frames_left -= is_one_frame;
    traveller.hooks_to_go = chance(&traveller.rng, 0.08) ? amc_rng_int(&traveller.rng, 1, 12) : 0;
}

void traveller_end_stage(monkey *m) {
    if (!notice_restore(m) && traveller.is_one_frame && traveller.is_uncounted && is_in_rerun(m)) {
        count_rerun();
        traveller.is_uncounted = false;
    }
    for (double odds = 0.05; chance(&traveller.rng, odds); odds = 0.3) travel(m);
    check_undone_handles();
}
