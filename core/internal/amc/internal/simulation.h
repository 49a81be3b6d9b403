/* This header says how the physics library plugs into both loops, and sends calls from one thread
 * to the other.
 *
 * A *commit* is one frame's commands; `initialize` makes the first. A *cycle* is one turn of the
 * tick loop: it applies commits, runs a tick unless the game is paused, and publishes the result.
 */
#ifndef AMC_INTERNAL_SIMULATION_H
#define AMC_INTERNAL_SIMULATION_H

#include <amc/internal/node.h>
#include <amc/internal/queue_call.h>
#include <amc/internal/time.h>

AMC_BEGIN_DECLS

/* These say how much a step had to do: the bodies that are awake after it, the pairs of shapes that
 * it tried, and those that touch. The stock step does not count its pairs. */
typedef struct amc_step_counts {
    size_t awake, pairs, contacts;
} amc_step_counts;

/* The progress says where the simulation stood at the end of a cycle. */
typedef struct amc_progress {
    uint64_t cycle, tick, dropped_ticks;
    /* These are the number of commits that have been applied, and their commands' total weight. */
    uint64_t commits, commands_taken;
    /* If `hash_is_partial` is set, this leaves out what the simulation's `finish_hash` adds. */
    uint64_t state_hash;
    size_t bodies;
    amc_step_counts counts;
    /* The cycle was due at `deadline`. */
    amc_time deadline;
    /* Deadlines are this many seconds apart. */
    double period;
    /* Of late, no cycle was published more than this many seconds after its deadline. */
    double worst_delay;
    bool hash_is_partial;
    bool paused;
    /* No cycle will follow this one. */
    bool last;
} amc_progress;

typedef struct amc_simulation amc_simulation;

/* The physics library embeds one of these. It also keeps two buffers of its own to publish into,
 * and core's double buffer tells each thread which of them it may touch. */
struct amc_simulation {
    /* Each cycle calls these four in order, on the physics thread. `step` is left out while the
     * game is paused. `publish` rewrites buffer 0 or 1, and sets `state_hash` and the counts. */
    void (*commands_applied)(amc_simulation *simulation, amc_tick *tick);
    void (*step)(amc_simulation *simulation, amc_tick *tick);
    void (*collect)(amc_simulation *simulation, amc_tick *tick);
    void (*publish)(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                    amc_progress *progress);
    /* The physics thread calls this when a Controlee gains its first listener or loses its last. */
    void (*listeners_changed)(amc_simulation *simulation, amc_controlee_tick_side *controlee);
    /* The physics thread calls this last of all, to empty the space. */
    void (*finish)(amc_simulation *simulation, amc_tick *tick);

    /* The main thread calls this once a frame. It copies out `*buffer`, unless that is null because
     * nothing new was published, and puts each body's Controlee where it was at `drawn_tick`. */
    void (*sync)(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                 double drawn_tick);
    /* The main thread calls this for the rest of a partial hash, while that buffer is unchanged. */
    uint64_t (*finish_hash)(const amc_simulation *simulation, unsigned buffer);
    /* amc_reset calls this between frames. It does as amc_physics_reset, or logs why it cannot. */
    bool (*reset)(amc_simulation *simulation, const char *function);
    /* The main thread calls these three between frames, while no cycle runs. They deal with state
     * that lies outside the heap: the first copies it in, the second lets go of it, and the third
     * copies it out of the heap that has been restored. The first two log why if they refuse. Only
     * the buffer `*unread` will be read again, or neither if that is null. */
    bool (*before_snapshot)(amc_simulation *simulation, const char *function,
                            const unsigned *unread);
    bool (*before_restore)(amc_simulation *simulation, const char *function);
    void (*after_restore)(amc_simulation *simulation);
    /* The main thread calls this after the Application's cleanup. */
    void (*destroy)(amc_simulation *simulation);

    /* The library sets this on the main thread. It is null while no PhysicsManager is alive. */
    amc_manager_node *manager;
};

/* The rest of this header belongs to the main thread; tick.h has the other side. */

/* Gives an Application its one simulation, which starts to tick at the next commit. Returns the
 * tick that all its physics-thread hooks will be given. */
amc_tick *amc_app_attach_simulation(amc_app *app, amc_simulation *simulation);

/* Returns null if no simulation has been attached. */
amc_simulation *amc_app_simulation(const amc_app *app);

/* A simulation may ask for a tick rate, which the settings and the command line overrule. The first
 * returns false if asking comes too late, because the rate is fixed once `initialize` returns. */
bool amc_app_accepts_hz(const amc_app *app, double hz);
void amc_app_prefer_hz(amc_app *app, double hz);

/* Returns the progress that the latest sync saw. */
const amc_progress *amc_app_progress(const amc_app *app);

/* Returns the number of the commit that is being filled. Commits count from 1. */
uint64_t amc_app_open_commit(const amc_app *app);

/* Says whether the next frame, in lockstep, is to commit before it orders its tick. What has been
 * asked between frames then reaches that tick, as what `initialize` asks reaches the first. It does
 * nothing in a hook, whose own frame commits. */
void amc_app_choose_early_commit(amc_app *app, bool is_early);

/* Queues a command, and returns its payload to be filled in. If the queue is full or memory has run
 * out, it logs that and returns null. A command that is queued while closing is never run, so that
 * the hooks of the last events need not know that they are the last. */
void *amc_command_push(const char *function, amc_app *app, amc_queue_call *call, size_t size);

/* Does the same for a command that `max_commands` must not stop. It returns null only when out of
 * memory, and logs nothing. */
void *amc_command_push_uncapped(amc_app *app, amc_queue_call *call, size_t size);

AMC_END_DECLS

#endif
