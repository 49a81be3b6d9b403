/* The PhysicsManager, which owns the Chipmunk space and steps it on the physics thread. Call these
 * functions from the main thread. One that fails logs why, and returns false or a null handle. */
#ifndef AMC_PHYSICS_MANAGER_H
#define AMC_PHYSICS_MANAGER_H

#include <amc/handles.h>
#include <amc/options.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

typedef struct amc_physics_desc {
    /** The simulation runs this many ticks a second, from 1 to 10,000, unless the Application's
     *  settings or the command line give a rate. The rate is fixed once `initialize` returns. */
    double hz;
    /** Gravity is in units a second squared. By default there is none. */
    amc_vec2 gravity;
    /** Velocities decay as exp(-drag × seconds), with a drag from 0 to 500. By default they do
     *  not. */
    double drag;
    /** The solver makes this many passes in each tick, from 1 to 1,000. The default is 10.
     * Sub-steps do not use it. */
    int iterations;
    /** Shapes may overlap by this many units before they are pushed apart. The default of 0.01
     *  suits bodies of about one unit. */
    double slop;
    /** A body falls asleep after this many seconds at rest. By default none ever does. */
    double sleep_after;
    /** A body is at rest below this speed, in units a second. The default is the speed that gravity
     *  adds in one tick. */
    double sleep_speed;
    /** Each tick is solved in this many sub-steps, up to AMC_MAX_SUBSTEPS, and 4 suits most
     * programs. They hold heavy loads, chains and fast bodies, and give the same bits on every
     * platform. By default there are none, and the step is Chipmunk's method. `--substeps`
     * overrides this. */
    int substeps;
} amc_physics_desc;

/** Adds the PhysicsManager, whose id is "PhysicsManager". A null `desc` gives the defaults. Add it
 *  before any body, and before any Control that has a physics-thread hook: removing it removes all
 *  of those. It fails if there is one already, or if a field is out of range. */
amc_manager amc_physics_add(const amc_physics_desc *desc);

/** Sets gravity, in units a second squared, and wakes every body. It fails if either part is past
 *  ±1e9. */
bool amc_physics_set_gravity(amc_vec2 gravity);

/** Removes every Controlee that has a body, and replaces the space with a new one that has the
 *  settings given to amc_physics_add. The physics thread's random stream starts again too, so a
 *  scene that is then built again repeats exactly. */
bool amc_physics_reset(void);

/** These bits choose the parts that amc_physics_debug_draw paints. */
enum { AMC_DEBUG_SHAPES = 1, AMC_DEBUG_JOINTS = 2, AMC_DEBUG_CONTACTS = 4, AMC_DEBUG_ALL = 7 };

/** Paints shapes, joints and contacts where their bodies are drawn; call it from a draw hook. The
 *  physics thread sends contacts only while they are being asked for, so they appear a tick after
 *  the first call. It fails if the painter lacks any of its four functions. */
bool amc_physics_debug_draw(const amc_painter *painter, unsigned parts);

AMC_END_DECLS

#endif
