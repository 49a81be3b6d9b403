/* Runs one test on each clock and number of threads. */
#ifndef AMC_TESTS_RUNTIME_MODES_H
#define AMC_TESTS_RUNTIME_MODES_H

#include "support/fixture.h"

#include <amc/physics.h>

typedef struct run_mode {
    amc_clock_mode clock;
    bool single_thread;
    /* A race uses the system's clock, so the threads really run at once and the test must not
     * depend on time. */
    bool racing;
} run_mode;

#define in_mode(test, label, ...)                                              \
    {                                                                          \
#test " (" label ")", test, fixture_start, fixture_stop, &(run_mode) { \
            __VA_ARGS__                                                        \
        }                                                                      \
    }

#define on_two_real_threads(test) in_mode(test, "real", AMC_CLOCK_REAL)
#define on_real_clock(test) \
    on_two_real_threads(test), in_mode(test, "real, one thread", AMC_CLOCK_REAL, true)
#define in_lockstep(test)                          \
    in_mode(test, "lockstep", AMC_CLOCK_LOCKSTEP), \
        in_mode(test, "lockstep, one thread", AMC_CLOCK_LOCKSTEP, true)
#define in_lockstep_race(test) in_mode(test, "lockstep, racing", AMC_CLOCK_LOCKSTEP, .racing = true)
#define in_every_lockstep(test) in_lockstep(test), in_lockstep_race(test)
#define in_races(test) \
    in_mode(test, "real, racing", AMC_CLOCK_REAL, .racing = true), in_lockstep_race(test)
#define in_driven_modes(test) on_real_clock(test), in_lockstep(test)
#define in_every_mode(test) in_driven_modes(test), in_races(test)

typedef struct scenario {
    /* Each hook is optional. `build` runs in `initialize`, after the PhysicsManager is added. */
    void (*build)(void);
    void (*update)(double dt);
    /* The mode sets the clock and the threads. Races default to 1,000 ticks and frames a second. */
    amc_settings settings;
    amc_vec2 gravity;
} scenario;

/* These are the open scenario's mode, and a Manager for its things. */
extern run_mode mode;
extern amc_manager world;

/* Opens the scenario in the test's mode. `state` is the test's own argument. */
void open_scenario(void **state, const scenario *wanted);

/* Runs frames until one is the last, and closes with status 0. */
void run_to_the_end(void);

/* Runs frames until one sees that tick or a later one. */
void run_until_tick(uint64_t tick);

/* Runs frames until the driven clock reads so many seconds. */
void run_until_seconds(double seconds);

/* Adds a Control on a Controlee of its own. */
amc_control add_lone_control(const amc_control_desc *desc);

/* Adds a Controlee at the origin, with a round body. */
amc_controlee add_ball(amc_vec2 velocity);

/* Calls driven_spend, except in a race, where it does nothing. */
void spend(double seconds);

#endif
