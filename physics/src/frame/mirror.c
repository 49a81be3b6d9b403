/* Taking a snapshot, and putting each body's Controlee where it was at the drawn time. */
#include "physics.h"

#include <string.h>

/* Controlees lie all over the heap, so they are asked for this far ahead. */
enum { LOOKAHEAD = 8 };

/* Draws `back` of the way from a later pose to an earlier one. */
typedef struct blend {
    bool from_oldest;
    double back;
} blend;

bool amc_view_open(amc_mirror *mirror, amc_body_record *record, amc_motion motion) {
    if (!mirror->first_free) {
        if (!amc_array_reserve(AMC_SCRATCH, &mirror->moving, mirror->views.count + 1) ||
            !amc_array_push(AMC_SCRATCH, &mirror->views, (amc_view){0}))
            return false;
        mirror->first_free = (uint32_t)mirror->views.count;
    }
    record->slot = mirror->first_free - 1;
    amc_view *view = amc_view_of(mirror, record);
    mirror->first_free = view->next_free;
    *view =
        (amc_view){motion, motion.pose, motion.pose, .record = record, .version = view->version};
    return true;
}

void amc_view_close(amc_mirror *mirror, amc_body_record *record) {
    if (record->slot != AMC_NO_SLOT) {
        amc_view *view = amc_view_of(mirror, record);
        *view = (amc_view){.next_free = mirror->first_free, .version = view->version};
        mirror->first_free = record->slot + 1;
    }
    amc_record_free(record);
}

static void free_orphans(amc_mirror *mirror, uint64_t commits) {
    for (amc_body_record **link = &mirror->orphans, *orphan; (orphan = *link);) {
        if (orphan->discarded_by > commits) {
            link = &orphan->next_orphan;
        } else {
            *link = orphan->next_orphan;
            amc_view_close(mirror, orphan);
        }
    }
}

static blend blend_at(const amc_mirror *mirror, double drawn_tick) {
    double previous_tick = (double)mirror->tick - 1;
    if (drawn_tick >= previous_tick) return (blend){false, (double)mirror->tick - drawn_tick};
    return (blend){true,
                   fmin((previous_tick - drawn_tick) / (previous_tick - mirror->oldest_tick), 1)};
}

static inline void draw(const amc_view *view, blend b) {
    if (!view->drawn) return;
    const amc_pose *later = b.from_oldest ? &view->previous : &view->motion.pose;
    const amc_pose *earlier = b.from_oldest ? &view->oldest : &view->previous;
    view->drawn->position = amc_vec2_lerp(later->position, earlier->position, b.back);
    view->drawn->angle = later->angle + (earlier->angle - later->angle) * b.back;
}

void amc_view_show(amc_mirror *mirror, amc_view *view, amc_transform *transform) {
    view->drawn = transform;
    draw(view, blend_at(mirror, mirror->drawn_tick));
    amc_indexes_note(mirror, view);
}

/* Until a tick has taken a teleport, snapshots are out of date on that part of the pose. */
static void keep_teleports(amc_view *view, amc_pose kept, uint64_t commits) {
    bool moved = view->record->moved_by > commits, turned = view->record->turned_by > commits;
    if (moved)
        view->motion.pose.position = view->previous.position = view->oldest.position =
            kept.position;
    if (turned) view->motion.pose.angle = view->previous.angle = view->oldest.angle = kept.angle;
    view->awaited = moved || turned;
}

static bool is_same_pose(amc_pose a, amc_pose b) {
    return a.position.x == b.position.x && a.position.y == b.position.y && a.angle == b.angle;
}

static void take(amc_mirror *mirror, uint32_t slot, const amc_body_entry *entry, bool next_tick,
                 blend b) {
    amc_view *view = &mirror->views.items[slot];
    amc_pose last = view->motion.pose;
    view->oldest = next_tick ? view->previous : last;
    view->previous = entry->previous;
    view->motion = entry->motion;
    view->sleeping = entry->sleeping;
    if (view->jumps.moves != entry->jumps.moves) view->oldest.position = entry->previous.position;
    if (view->jumps.turns != entry->jumps.turns) view->oldest.angle = entry->previous.angle;
    view->jumps = entry->jumps;

    if (view->awaited) keep_teleports(view, last, mirror->commits);
    draw(view, b);

    amc_pose pose = view->motion.pose;
    bool was_moving = view->moving;
    view->moving = !is_same_pose(pose, view->previous) || !is_same_pose(pose, view->oldest);
    if (view->moving) mirror->moving.items[mirror->moving.count++] = slot;
    if (view->moving ? !was_moving : was_moving || !is_same_pose(pose, last))
        amc_indexes_note(mirror, view);
}

static void take_newborns(amc_mirror *mirror, const amc_body_snapshot *snapshot, bool next_tick,
                          blend b) {
    for (size_t i = 0; i < snapshot->newborns.count; i++) {
        amc_body_record *record = snapshot->newborns.items[i].record;
        const amc_body_entry *entry = &snapshot->entries.items[snapshot->newborns.items[i].entry];
        /* Without the memory now, its adoption tries again. */
        if (record->slot == AMC_NO_SLOT &&
            !amc_view_open(mirror, record, (amc_motion){entry->previous})) {
            continue;
        }
        take(mirror, record->slot, entry, next_tick, b);
    }
}

static void take_entries(amc_mirror *mirror, const amc_body_snapshot *snapshot, bool next_tick,
                         blend b) {
    const amc_body_entry *entries = snapshot->entries.items;
    amc_view *views = mirror->views.items;
    size_t count = snapshot->entries.count;
    for (size_t i = 0; i < count; i++) {
        if (i + LOOKAHEAD < count && entries[i + LOOKAHEAD].slot != AMC_NO_SLOT)
            __builtin_prefetch(views[entries[i + LOOKAHEAD].slot].drawn, 1);
        if (entries[i].slot != AMC_NO_SLOT)
            take(mirror, entries[i].slot, &entries[i], next_tick, b);
    }
}

static void take_snapshot(amc_mirror *mirror, const amc_body_snapshot *snapshot,
                          const amc_progress *seen, double drawn_tick) {
    bool next_tick = seen->tick <= mirror->tick + 1;
    mirror->oldest_tick = next_tick ? (double)seen->tick - 2 : (double)mirror->tick;
    mirror->tick = seen->tick;
    mirror->commits = seen->commits;
    mirror->moving.count = 0;
    mirror->indexes.moving.is_current = false;

    blend b = blend_at(mirror, drawn_tick);
    take_entries(mirror, snapshot, next_tick, b);
    take_newborns(mirror, snapshot, next_tick, b);

    mirror->contacts.count = 0;
    size_t marks = snapshot->contacts.count;
    if (marks && amc_array_resize(AMC_SCRATCH, &mirror->contacts, marks))
        memcpy(mirror->contacts.items, snapshot->contacts.items, marks * sizeof(amc_contact_mark));
}

/* It takes three snapshots of a body at rest to bring all the poses of its view to one place. */
static void report_settled(amc_physics *physics, uint64_t cycle) {
    uint64_t *taken = physics->mirror.cycles_taken;
    atomic_store_explicit(&physics->settled_cycle, taken[1], memory_order_relaxed);
    taken[1] = taken[0];
    taken[0] = cycle;
}

void amc_mirror_sync(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                     double drawn_tick) {
    amc_physics *physics = (amc_physics *)simulation;
    amc_mirror *mirror = &physics->mirror;
    /* The events up to the last snapshot have all been delivered by now. */
    free_orphans(mirror, mirror->commits);
    if (!buffer && drawn_tick == mirror->drawn_tick) return;

    mirror->drawn_tick = drawn_tick;
    mirror->indexes.drawn.is_current = false;
    if (buffer) {
        take_snapshot(mirror, &physics->snapshots[*buffer], seen, drawn_tick);
        report_settled(physics, seen->cycle);
    } else {
        blend b = blend_at(mirror, drawn_tick);
        for (size_t i = 0; i < mirror->moving.count; i++)
            draw(&mirror->views.items[mirror->moving.items[i]], b);
    }
}

void amc_mirror_free(amc_mirror *mirror) {
    free_orphans(mirror, UINT64_MAX);
    amc_array_free(&mirror->views);
    amc_array_free(&mirror->moving);
    amc_array_free(&mirror->contacts);
    amc_indexes_free(&mirror->indexes);
}
