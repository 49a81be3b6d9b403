/* The PhysicsManager: it owns the space, and runs the ticks on their own thread. */
#ifndef AMC_PHYSICS_MANAGER_H
#define AMC_PHYSICS_MANAGER_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

typedef struct amc_physics_desc {
    /** The tick rate, unless the Application's settings give one. Only in `initialize`. */
    double hz;
    /** Default: none. */
    amc_vec2 gravity;
    /** Velocities decay as exp(-drag × seconds). Default: none. */
    double drag;
    /** Of the solver, 1 to 1,000. Default 10. */
    int iterations;
    /** How far shapes may overlap. Default 0.01, for bodies of about one unit. */
    double slop;
    /** Seconds at rest before a body sleeps. Default: never. */
    double sleep_after;
    /** The speed that counts as rest. Default: what gravity adds in a tick. */
    double sleep_speed;
} amc_physics_desc;

/** Its id is "PhysicsManager". Add it before anything with a physics side; removing it removes
 * every such Control. A null `desc` gives the defaults. */
amc_manager amc_physics_add(const amc_physics_desc *desc);

/** Wakes every body. */
bool amc_physics_set_gravity(amc_vec2 gravity);

/** Removes every Controlee that has a body, and starts again from a fresh space with the first
 *  settings, and from the start of the physics thread's random stream. */
bool amc_physics_reset(void);

enum { AMC_DEBUG_SHAPES = 1, AMC_DEBUG_JOINTS = 2, AMC_DEBUG_CONTACTS = 4, AMC_DEBUG_ALL = 7 };

/** Paints at the drawn poses; call it from a draw hook. Contacts are published only while they are
 *  being asked for, so they appear a tick after the first call. */
bool amc_physics_debug_draw(const amc_painter *painter, unsigned parts);

AMC_END_DECLS

#endif
