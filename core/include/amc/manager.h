/* Managers: the systems of a program, each with the Controlees that it updates. Call these
 * functions from the main thread. */
#ifndef AMC_MANAGER_H
#define AMC_MANAGER_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

/** This describes a Manager for amc_manager_add. Any field may be left out. Its hooks run on the
 *  main thread, except for `refresh`. */
typedef struct amc_manager_desc {
    /** amc_manager_find looks for this id. It is copied, has at most 255 bytes, and must be unique
     *  among live Managers. By default amc generates one. */
    const char *id;
    /** amc_manager_data returns this data, or amc's copy of it. */
    amc_data data;
    /** If this is set, the Manager ignores the game's pause and time scale, as a menu should. */
    bool runs_while_paused;

    /** This runs inside amc_manager_add. */
    void (*initialize)(amc_manager self);
    /** This runs once a frame, before its Controlees update, unless it is paused. `dt` is in
     *  seconds. */
    void (*update)(amc_manager self, double dt);
    /** This runs as `update` does, but after every Manager and Control has updated. */
    void (*late_update)(amc_manager self, double dt);
    /** This runs for every picture, paused or not, before its Controlees are drawn. */
    void (*draw)(amc_manager self);
    /** This runs once, after the cleanups of everything that it owns. */
    void (*cleanup)(amc_manager self);

    /** This runs on the physics thread, once in each tick before the step. It needs the
     *  PhysicsManager. To exchange data with the main thread, use a Control. */
    void (*refresh)(amc_tick *tick);
    /** This gives the size and first value of the one block that `refresh` has, which
     *  amc_tick_local returns. */
    amc_data local;
} amc_manager_desc;

/** Adds a Manager, and runs its `initialize`. A null `desc` gives the defaults. Managers update in
 *  the order added, and whatever is added during the updates has its first update in the next
 *  frame. */
amc_manager amc_manager_add(const amc_manager_desc *desc);

/** Removes a Manager, with its Controlees. Their updates end at once, and their cleanups follow
 *  later. */
bool amc_manager_remove(amc_manager manager);

/** Returns the live Manager of that id. If there is none it returns the null handle, and logs no
 *  error. */
amc_manager amc_manager_find(const char *id);

/** Returns whether the Manager is live. A null, removed or stale handle logs no error. */
bool amc_manager_is_alive(amc_manager manager);

/** Returns the Manager's id, which lasts until its cleanup. */
const char *amc_manager_id(amc_manager manager);

/** Returns the data that the Manager's descriptor gave it. */
void *amc_manager_data(amc_manager manager);

/** Stops or restarts the Manager's updates and those of its Controls. Their events, drawing and
 *  ticks go on. */
bool amc_manager_set_paused(amc_manager manager, bool paused);

/** Returns whether amc_manager_set_paused has paused the Manager. The game's own pause does not
 *  count. */
bool amc_manager_is_paused(amc_manager manager);

/** Returns how many live Controlees the Manager has. */
size_t amc_manager_count(amc_manager manager);

/** Returns the Manager's earliest live Controlee, or the null handle if it has none.
 *  amc_controlee_next gives the rest, in the order added. */
amc_controlee amc_manager_first(amc_manager manager);

AMC_END_DECLS

#endif
