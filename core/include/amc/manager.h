/* Managers: the systems of a program, each with the Controlees that it updates. */
#ifndef AMC_MANAGER_H
#define AMC_MANAGER_H

#include <amc/handles.h>

AMC_BEGIN_DECLS

typedef struct amc_manager_desc {
    /** Copied. Unique among live Managers; one is generated when it is left out. */
    const char *id;
    amc_data data;
    /** For menus and the like: ignores the game's pause and time scale. */
    bool runs_while_paused;

    /** Inside amc_manager_add. */
    void (*initialize)(amc_manager self);
    /** Before its Controlees update. */
    void (*update)(amc_manager self, double dt);
    /** After every Manager and Control has updated. */
    void (*late_update)(amc_manager self, double dt);
    /** Every picture, paused or not. */
    void (*draw)(amc_manager self);
    /** Once, after that of everything it owns. */
    void (*cleanup)(amc_manager self);

    /** Physics thread, every tick, with `local` as its one block; to exchange data with the main
     *  thread, use a Control. Needs the PhysicsManager. */
    void (*refresh)(amc_tick *tick);
    amc_data local;
} amc_manager_desc;

/** Managers update in the order added. Whatever is added during the updates has its first update
 *  in the next frame. */
amc_manager amc_manager_add(const amc_manager_desc *desc);

/** Takes its Controlees along. Updates end at once, and cleanup follows. */
bool amc_manager_remove(amc_manager manager);

/** Null, without an error, if no live Manager has that id. */
amc_manager amc_manager_find(const char *id);

/** False, without an error, for a null, removed or stale handle. */
bool amc_manager_is_alive(amc_manager manager);

const char *amc_manager_id(amc_manager manager);
void *amc_manager_data(amc_manager manager);

/** Stops its updates and those of its Controls. Their events, drawing and ticks go on. */
bool amc_manager_set_paused(amc_manager manager, bool paused);
bool amc_manager_is_paused(amc_manager manager);

/** Its live Controlees: how many, and the first in the order added (see amc_controlee_next). */
size_t amc_manager_count(amc_manager manager);
amc_controlee amc_manager_first(amc_manager manager);

AMC_END_DECLS

#endif
