/* Turning Chipmunk's collision callbacks into users' hooks and the main thread's events.
 *
 * amc promises that each begin gets one end, in an order that repeats from run to run. Chipmunk's
 * callbacks fall short of that in three ways:
 *
 * Its `begin` fires for contacts that a hook then rejects. So a contact begins in the first
 * pre-solve that accepts it, and takes the next *serial*. The arbiter's user data holds that
 * serial. Under sub-steps a pre-solve may come before the shapes touch, so a solid contact begins
 * in its first post-solve.
 *
 * It finds contacts in a repeatable order, but separates them in the order of their addresses. So
 * each *separation* is noted with a copy of its arbiter, and they are reported after the step, by
 * serial.
 *
 * It separates a sleeper from a sensor as the sleeper wakes, and joins them again in the next step.
 * So where bodies can sleep, an exit from a sensor is *held* for one step, and is cancelled if the
 * pair touches again. */
#ifndef AMC_TICK_CONTACTS_H
#define AMC_TICK_CONTACTS_H

#include "handoff/events.h"
#include "stepper/chipmunk/arbiter_copy.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/probe.h"
#include "tick/grid_sensors.h"

/* A separation is a pair of shapes that no longer touch, or whose contact a `pre_solve` has
 * ended. */
typedef struct amc_separation {
    /* The shapes are in the order of their addresses. They come first, as the key of a search. */
    const cpShape *pair[2];
    /* This event is sent only if the contact had `begun`. */
    amc_contact_event end;
    bool begun;
    /* The `separate` hooks are still to be given `arbiter`. */
    bool hooks_due;
    /* There is nothing left to report, because the shapes touched again or it has been passed
     * on. */
    bool cancelled;
    amc_arbiter_copy arbiter;
} amc_separation;

typedef AMC_ARRAY(amc_separation) amc_separation_list;

/* This is what the `pre_solve` hooks made of a contact that a bullet's probe found. If the step
 * finds the contact too, it gets the same result, so that no hook is called twice for it in one
 * tick. */
typedef struct amc_pre_solve_result {
    uint64_t serial;
    /* `turned` says that the normal was changed. */
    bool accepted, turned;
    /* The two vectors are as they are seen with this shape first. */
    const cpShape *first;
    cpVect normal, surface_velocity;
    double elasticity, friction;
} amc_pre_solve_result;

typedef struct amc_contacts {
    uint64_t last_serial;
    /* These contacts have begun in this step, in order of serial. */
    AMC_ARRAY(amc_contact_event) begins;
    amc_separation_list separations;
    /* `sensor_exits` collects this step's exits. `held_exits` has the last step's, sorted by
     * pair. */
    amc_separation_list sensor_exits, held_exits;
    /* This is set while a probe runs. */
    bool probing;
    /* These are the results of this tick's probes, sorted by serial once the probes have ended. */
    AMC_ARRAY(amc_pre_solve_result) probe_results;
    /* Hooks have woken these sleepers during the stock step, which can let them wake only once it
     * is over. */
    AMC_ARRAY(cpBody *) deferred_wakes;
    amc_sensor_visits sensor_visits;
} amc_contacts;

struct amc_physics_world;

/* Installs the handlers in a new space. */
void amc_contacts_install_handlers(struct amc_physics_world *sim);

/* Returns what is known of two shapes' contact. One in a seam counts as none, since no hook was
 * shown it. */
amc_touch amc_contacts_touch(const struct amc_physics_world *sim, const cpShape *a,
                             const cpShape *b);

/* Does what amc_probe does, before the step. A solid contact that is accepted begins only in the
 * step, where it gets its impulse. Call amc_contacts_end_probes after the last probe. */
amc_touch amc_contacts_probe(struct amc_physics_world *sim, cpShape *a, cpShape *b);
void amc_contacts_end_probes(amc_contacts *contacts);

/* Sends the step's begins, and then its ends. */
void amc_contacts_end_step(struct amc_physics_world *sim);

/* Sends the ends of the contacts that have separated, and runs their `separate` hooks. Call it
 * after a change between steps. */
void amc_contacts_report_separations(struct amc_physics_world *sim);

/* Stops holding the exits of bodies that are `remove_pending`, which cannot wait another step. */
void amc_contacts_release_exits_of_removed(struct amc_physics_world *sim);

void amc_contacts_free(amc_contacts *contacts);

#endif
