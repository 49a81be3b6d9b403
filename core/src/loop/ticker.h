/* The tick loop, and everything that crosses between it and the frame.
 *
 * A *commit* is one frame's commands; `initialize` makes the first. A *cycle* is one turn of the
 * loop: it takes commits, runs a tick unless paused, and publishes a snapshot. */
#ifndef AMC_LOOP_TICKER_H
#define AMC_LOOP_TICKER_H

#include "base/queue.h"
#include "input/input_state.h"
#include "loop/double_buffer.h"
#include "loop/schedule.h"
#include "world/world.h"

#include <amc/random.h>

/* Where the simulation stood at the end of a cycle. */
typedef struct amc_progress {
    uint64_t cycle, tick, dropped_ticks;
    /* Commits applied, and the weight of their commands. */
    uint64_t commits, commands_taken;
    uint64_t state_hash;
    size_t bodies;
    amc_time deadline, published_at;
    /* Seconds between deadlines, and the worst delay from deadline to publish of late. */
    double period, worst_delay;
    bool paused;
    /* No cycle will follow. */
    bool last;
} amc_progress;

typedef struct amc_snapshot {
    amc_progress progress;
    /* The `state` blocks, each after a note of where it goes. */
    AMC_ARRAY(unsigned char) states;
} amc_snapshot;

typedef struct amc_simulation amc_simulation;

/* How the physics library plugs into both loops. It keeps two buffers of its own, which the
 * ticker's double buffer guards along with the snapshots. */
struct amc_simulation {
    /* Physics thread, in this order. `step` is left out while paused, and `settle` never is. */
    void (*commands_applied)(amc_simulation *simulation, amc_tick *tick);
    void (*step)(amc_simulation *simulation, amc_tick *tick);
    void (*settle)(amc_simulation *simulation, amc_tick *tick);
    /* Rewrites a buffer, and sets `state_hash` and `bodies`. */
    void (*publish)(amc_simulation *simulation, amc_tick *tick, unsigned buffer,
                    amc_progress *progress);
    /* Physics thread: a presence gained its first listener or lost its last. */
    void (*listeners_changed)(amc_simulation *simulation, amc_presence *presence);
    /* Physics thread, last of all: empties the space. */
    void (*finish)(amc_simulation *simulation, amc_tick *tick);

    /* Main thread, once a frame. Copies out `*buffer`, unless that is null because nothing is
     * fresh, and puts each body's Controlee where it was at `drawn_tick`. */
    void (*sync)(amc_simulation *simulation, const unsigned *buffer, const amc_progress *seen,
                 double drawn_tick);
    /* Main thread, after the Application's cleanup. */
    void (*destroy)(amc_simulation *simulation);

    /* Main thread. Null while no PhysicsManager is alive. */
    amc_manager_node *manager;
};

/* Pause, single step and time scale. Main owns them, and sends each change with its commit. */
typedef struct amc_game_time {
    bool paused;
    double scale;
    /* Asked for over the whole run. */
    uint64_t single_steps;
} amc_game_time;

enum { AMC_DELAY_BUCKETS = 9 };

/* The physics thread's own state. */
struct amc_tick {
    struct amc_ticker *ticker;
    /* Whose hook is running. */
    struct amc_agent *agent;
    /* Every attached agent, those with `refresh`, and those with `state`; in the order added. */
    amc_list agents, refreshers, publishers;
    amc_progress progress;
    double dt;
    amc_game_time game_time;
    uint64_t steps_taken;
    /* `events.pushed` when the cycle began. */
    uint64_t events_before;
    amc_schedule schedule;
    /* The worst publish delay in each quarter second, and the latest quarter. */
    double delays[AMC_DELAY_BUCKETS];
    int64_t delay_quarter;
    amc_tick_input_state input;
    amc_rng random, stalls;
};

typedef struct amc_ticker {
    /* Constant once ticking starts. */
    amc_app *app;
    amc_simulation *simulation;
    /* Cycles run when main orders them (lockstep and replay), not at deadlines. */
    bool gated;

    /* Shared. */
    amc_queue commands, events;
    amc_double_buffer handoff;
    amc_snapshot snapshots[2];
    _Atomic uint64_t commits;
    /* The gate. Main orders one cycle at a time, writing `ordered_commits` before it raises
     * `ordered`, and only once `finished` has caught up. */
    uint64_t ordered_commits;
    _Atomic uint64_t ordered, finished;
    atomic_bool quit, exited;
    amc_bell bell;

    /* The main thread's. */
    pthread_t thread;
    bool started, threaded, joined;
    amc_progress seen;
    /* The commit being filled. */
    uint64_t open_commit;
    amc_game_time sent_time;
    /* Agents whose `input` is to be sent. */
    amc_list changed_inputs;

    amc_tick tick;
} amc_ticker;

/* Main thread. Ticking starts at the next commit. */
void amc_ticker_attach(amc_app *app, amc_simulation *simulation);

/* Main thread. The payload of a command, to fill; the call gets the amc_tick as its context. Null,
 * with the error logged, when the queue is full or out of memory. While closing it is never run, so
 * that the hooks of the last events need not know that they are the last. */
void *amc_command_push(const char *function, amc_app *app, amc_queue_call *call, size_t size);

/* The same for a command that the cap must not stop. Null, silently, only when out of memory. */
void *amc_command_push_uncapped(amc_app *app, amc_queue_call *call, size_t size);
bool amc_commands_have_room(const amc_app *app, size_t size);

/* Main thread. Queues the removals so far, which otherwise go last in the commit. */
bool amc_commands_send_removals(amc_app *app);

/* Main thread. Hands over the frame's inputs, commands and removals as one. */
void amc_ticker_commit(amc_app *app);

/* Physics thread. The payload of an event, to fill; the call gets the amc_app as its context. When
 * out of memory it fails the run and returns null. */
void *amc_event_push(amc_tick *tick, amc_queue_call *call, size_t size);

/* Physics thread. For an event that a user asked for: null, with the error logged, past the cap. */
void *amc_event_push_capped(const char *function, amc_tick *tick, amc_queue_call *call,
                            size_t size);

/* Logs the error unless `tick` is the running one. */
bool amc_tick_check(const char *function, const amc_tick *tick);

/* Physics thread: one cycle, which takes the commits up to `commits`; and what follows the last. */
void amc_tick_run_cycle(amc_tick *tick, uint64_t commits, amc_time deadline);
void amc_tick_finish(amc_tick *tick);

/* Physics thread. */
void amc_tick_restart_random(amc_tick *tick);

/* Physics thread: whether a cycle would find nothing to do. */
bool amc_tick_is_idle(const amc_tick *tick);

/* The rest is the main thread's way of running the loop, on its own thread or not. */
void amc_ticker_start(amc_ticker *ticker);
/* Without a thread, on the real clock: runs the ticks that are due. */
void amc_ticker_run_due(amc_ticker *ticker, amc_time now);
/* When gated: starts one cycle once the one before is over; and waits until it is. */
void amc_ticker_order(amc_ticker *ticker, uint64_t commits);
void amc_ticker_await(amc_ticker *ticker);
/* Lets the running cycle end, has the last commands applied and every agent detached, and joins. */
void amc_ticker_stop(amc_ticker *ticker);
void amc_ticker_free(amc_ticker *ticker);

#endif
