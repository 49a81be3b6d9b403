/* The physics thread's side of the library: the space, and what amc keeps beside it. */
#ifndef AMC_TICK_ENGINE_H
#define AMC_TICK_ENGINE_H

#include "crossing.h"
#include "stepper/chipmunk/body_lists.h"
#include "tick/bullets.h"
#include "tick/contacts.h"

#include <amc/internal/tick.h>

/* One of amc's bodies in the space. Its index is the Chipmunk body's user data, and never changes.
 */
typedef struct amc_resident {
    /* Null while the place is free. */
    cpBody *cp;
    amc_body_record *record;
    /* As last published, or as teleported since. */
    amc_motion motion;
    /* The last cycle in which it was active. */
    uint64_t active_in;
    uint32_t slot;
    /* One more than the index of its drive, or zero. */
    uint32_t drive;
    union {
        /* A static body's place in the space's list of them, as last known. */
        uint32_t static_place;
        /* A bullet's index among this step's flights. */
        uint32_t flight;
        /* While the place is free: one more than the next free one, or zero. */
        uint32_t next_free;
    };
    amc_jumps jumps;
    bool is_static, is_bullet, sleeping;
    /* It is in the engine's list of that name. These two outlast the body. */
    bool active, settling;
    /* A hook has been given it, and may have kept the pointer. */
    bool lent;
    /* It has been reported as diverged. */
    bool diverged;

    /* Each of the rest is set only while it is active. */

    /* Leaves with the next eviction; and was removed by a hook, so leaves after the step. */
    bool leaving, doomed;
    /* Becomes static once this cycle's commands are applied. */
    bool freezing;
    /* May have been given any numbers since it was last checked. */
    bool suspect;
} amc_resident;

/* What acts on a body before every step. Only bodies that need one have one. */
typedef struct amc_drive {
    amc_body_record *record;
    amc_vec2 force;
    double torque;
    /* A glide stops on the tick after it has no ticks left. */
    bool gliding;
    amc_pose target;
    double ticks_left;
} amc_drive;

typedef AMC_ARRAY(cpBody *) amc_body_list;
typedef AMC_ARRAY(cpShape *) amc_shape_list;
typedef AMC_ARRAY(cpConstraint *) amc_constraint_list;

typedef struct amc_engine {
    amc_tick *tick;
    cpSpace *space;
    amc_stepper *stepper;
    uint64_t resets;
    /* In no space. What users had tied to a body that has gone is tied to this instead. */
    cpBody *limbo;
    /* In no space. It is given to a hook that asks for a body and has none. */
    cpBody *stand_in_body;
    /* What `separate` hooks are shown in place of a user's shape that has left the space. */
    cpShape *stand_in;

    AMC_ARRAY(amc_resident) residents;
    /* One more than the first free place among them, or zero. */
    uint32_t first_free;
    size_t body_count, bullet_count;
    /* Both hold indexes of residents, and have room for all. activity.c explains them. */
    AMC_ARRAY(uint32_t) active, settling;
    /* This is the part of the state hash that comes from bodies which are not active. */
    uint64_t resting_hash;
    /* This many groups slept at the end of the last cycle. */
    size_t sleeping_groups;
    bool any_leaving, any_doomed, any_freezing, any_suspect, any_diverged;
    /* By the index in their handles. */
    AMC_ARRAY(amc_body_record *) by_handle;
    AMC_ARRAY(amc_drive) drives;
    /* Spawned in this cycle; and let go by the main thread since the last eviction. */
    AMC_ARRAY(amc_body_record *) births, retired;
    /* To leave the space with the next eviction. */
    amc_constraint_list cuts;
    amc_contacts contacts;
    amc_bullets bullets;

    /* amc's shapes: in the space, added since its trees were balanced, and added of late. */
    size_t shape_count, shapes_unbalanced, shapes_this_cycle;
    /* No awake body was faster at the end of the last cycle. */
    double top_speed;

    /* Scratch. `evicted` always has room for every resident. */
    amc_body_list evicted, sleepers;
    amc_shape_list shapes;
} amc_engine;

/* engine.c: the space's life and the phases of a cycle. The first three are the main thread's. */

bool amc_new_space_make(const char *function, amc_heap *heap, const amc_physics_desc *desc,
                        amc_stepper_mode mode, amc_new_space *made);
void amc_new_space_free(amc_new_space made);
/* Before the first cycle; and after the last. */
void amc_engine_init(amc_engine *engine, amc_simulation *simulation, amc_tick *tick,
                     amc_new_space first);
void amc_engine_free(amc_engine *engine);

/* Fails the run, since a tick has no caller to refuse. Returns false. */
bool amc_engine_out_of_memory(void);

/* Sends an event whose payload is one record. */
void amc_engine_report(amc_engine *engine, amc_queue_call *call, void *record);

/* residents.c: bodies come and go. */

/* Null for a body that is not amc's or not in the space. */
static inline amc_resident *amc_resident_of(const amc_engine *engine, const cpBody *body) {
    uintptr_t index = (uintptr_t)cpBodyGetUserData(body);
    if (index >= engine->residents.count) return NULL;
    return engine->residents.items[index].cp == body ? &engine->residents.items[index] : NULL;
}

/* Null for a shape that is not amc's. Otherwise it sets `*record`. */
const amc_piece *amc_piece_of(const amc_engine *engine, const cpShape *shape,
                              amc_body_record **record);

amc_resident *amc_residents_admit(amc_engine *engine, amc_body_record *record);
/* Frees the place of an active body that has left the space. */
void amc_residents_forget(amc_engine *engine, amc_resident *resident);
amc_position_hints amc_static_places(amc_engine *engine);
void amc_add_shape(amc_engine *engine, cpShape *shape);
void amc_residents_balance(amc_engine *engine);
void amc_residents_listen(amc_simulation *simulation, amc_controlee_tick_side *presence);

/* activity.c */

/* Call this before anything of a body or its resident is changed, other than by a step. */
void amc_activate(amc_engine *engine, amc_resident *resident);
/* The same, if the body is one of amc's. Otherwise it returns null. */
amc_resident *amc_activate_body(amc_engine *engine, const cpBody *body);
/* Activates every awake body. */
void amc_activate_woken(amc_engine *engine);
/* From now on, a body is activated when a hook reindexes it at rest, and when it falls asleep,
 * which may be in the very step that woke it. */
void amc_watch_static_bodies(amc_engine *engine);

static inline amc_resident *amc_active_at(const amc_engine *engine, size_t index) {
    return &engine->residents.items[engine->active.items[index]];
}

/* eviction.c */

/* For a constraint in the space that no hook can free in the meantime. It leaves with the next
 * amc_make_cuts, or at once when memory has run out. */
void amc_cut(amc_engine *engine, cpConstraint *constraint);
/* Takes the constraints given to amc_cut out of the space, in one pass. */
void amc_make_cuts(amc_engine *engine);
/* Takes the cut constraints and the leaving bodies out of the space, and reports the contacts. */
void amc_evict(amc_engine *engine);
/* The same for all that is in the space, users' own objects included. */
void amc_evict_all(amc_engine *engine);

/* upheaval.c: changes that Chipmunk does not follow up by itself. The space must be unlocked. */

/* Wakes a body, and whatever is near it or tied to it. */
void amc_wake_around(amc_engine *engine, cpBody *body);
void amc_teleport(amc_engine *engine, amc_resident *resident, const amc_vec2 *position,
                  const double *angle);
void amc_change_filter(amc_engine *engine, const amc_resident *resident, amc_filter filter);

/* retyping.c. The space must be unlocked. */

void amc_change_type(amc_engine *engine, amc_resident *resident, amc_body_type type);
/* Makes the freezing bodies static. Their contacts' ends are reported by the next eviction. */
void amc_freeze(amc_engine *engine);

/* drives.c */

/* Makes one if there is none. Null when out of memory. */
amc_drive *amc_drive_of(amc_engine *engine, amc_resident *resident);
void amc_drive_drop(amc_engine *engine, amc_resident *resident);
void amc_drives_apply(amc_engine *engine);

/* seams.c */

/* A pre-solve handler, whose data is the engine. */
cpBool amc_smooth_seams(cpArbiter *arbiter, cpSpace *space, void *engine);
/* Whether the contact is with the side of a tile, below the surface on which the body rests. */
bool amc_is_in_a_seam(const amc_engine *engine, cpArbiter *arbiter);

/* joints.c */

/* Whether it has a body that it can move. Chipmunk aborts on one that has not. */
bool amc_constraint_is_solvable(const cpConstraint *constraint);

/* divergence.c */

/* Contains one of amc's bodies now if it has diverged, since Chipmunk's setters abort on a body
 * that is not finite. For those that a hook is about to be given. */
void amc_check_body(amc_engine *engine, const cpBody *body);
void amc_suspect(amc_engine *engine, amc_resident *resident);
void amc_check_suspects(amc_engine *engine);
/* Stops an active body whose numbers are wild, and reads it again. */
void amc_contain(amc_engine *engine, amc_resident *resident, amc_body_entry *entry);
/* Stops the other bodies to which a diverging one has spread. It ends a cycle. */
void amc_contain_the_rest(amc_engine *engine);

/* publish.c */

void amc_publish(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                 amc_progress *progress);

#endif
