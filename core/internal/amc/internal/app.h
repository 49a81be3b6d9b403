/* This header has the Application as physics and render see it.
 *
 * The headers of this folder are core's private interface: all that the other two libraries may use
 * of core beyond its public API. They are not installed, and may change in any release.
 *
 *   app.h, node.h           the Application and its object model, on the main thread
 *   simulation.h, tick.h    how physics plugs into both loops, and the physics thread's side
 *   display.h               how render plugs into the frame
 *   timing.h                how both tell the profiler what they are doing
 *   the others              memory, containers, errors, files, and the operating system
 *
 * A parameter named `function` is the public function that the user called, for errors to name.
 * Everything in this header belongs to the main thread. */
#ifndef AMC_INTERNAL_APP_H
#define AMC_INTERNAL_APP_H

#include <amc/app.h>
#include <amc/internal/heap.h>

AMC_BEGIN_DECLS

typedef struct amc_app amc_app;
typedef struct amc_world amc_world;

typedef enum amc_phase {
    AMC_PHASE_INITIALIZING,
    /* The program is between two frames. */
    AMC_PHASE_IDLE,
    AMC_PHASE_UPDATING,
    AMC_PHASE_DRAWING,
    /* amc_reset is cleaning up the old episode. */
    AMC_PHASE_RESETTING,
    AMC_PHASE_CLOSING
} amc_phase;

/* An access says what a call is about to do, which decides when it is allowed. Each level also has
 * the conditions of those before it. */
typedef enum amc_access {
    /* The call reads. It must come from the main thread's side of an open Application. */
    AMC_READ,
    /* The call changes the world, which a draw hook or a log hook may not. */
    AMC_CHANGE,
    /* The call sends a command to the physics thread, so its node must not have been removed. */
    AMC_COMMAND,
    /* The call adds something, which is refused while the Application resets or closes. */
    AMC_EXTEND
} amc_access;

/* Returns the calling thread's Application, or logs why the access is not allowed and returns null.
 * A public function begins with this or with amc_node_get, and passes on what it finds. */
amc_app *amc_app_get(const char *function, amc_access access);

/* Returns the calling thread's Application unchecked, for a public function whose access has just
 * been allowed. It is null if none is open. */
amc_app *amc_current_app(void);

amc_world *amc_app_world(amc_app *app);
amc_heap *amc_app_heap(const amc_app *app);

/* Returns the descriptor that the Application was opened with, which always has a name. */
const amc_app_desc *amc_app_descriptor(const amc_app *app);

/* Returns what amc_app_settings would, without a copy or a check. */
const amc_settings *amc_app_settings_in_force(const amc_app *app);

/* Returns the number of the running frame, or of the last one. Frames count from 1. */
uint64_t amc_app_frame(const amc_app *app);

amc_phase amc_app_phase(const amc_app *app);

/* Returns whether the program is between frames, and in no hook. */
bool amc_app_is_idle(const amc_app *app);

/* Returns whether the Application is resetting or closing, so that nothing can be added. */
bool amc_app_is_emptying(const amc_app *app);

/* Between these two, calls are checked as in a draw hook, so that the user's code cannot change
 * what is being walked. The second takes the phase that the first returned. */
amc_phase amc_app_begin_drawing(amc_app *app);
void amc_app_end_drawing(amc_app *app, amc_phase outer);

AMC_END_DECLS

#endif
