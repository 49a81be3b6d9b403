/* Virtual time for one Application, on two threads or on one.
 *
 * Only one of its threads runs at a time, and running takes no time. When that thread waits, the
 * baton goes to whichever is due first (on a tie, physics), and the clock moves there. So a run on
 * the real clock repeats exactly and takes no wall time. It also cannot race: tests that look for
 * races use the system's clock. */
#ifndef AMC_TESTS_DRIVEN_CLOCK_H
#define AMC_TESTS_DRIVEN_CLOCK_H

#include <amc/app.h>

/* These call amc_open and amc_run on a fresh driven clock. */
bool driven_open(const amc_app_desc *desc);
int driven_run(const amc_app_desc *desc);

/* Either of the Application's threads may call the functions below. */

/* Returns the seconds that have passed on the driven clock since driven_open. */
double driven_seconds(void);

/* Keeps the caller busy for that long, as in a slow tick, while the other thread goes on. */
void driven_spend(double seconds);

/* Does the same, but the caller gives up its core, as for a disk or a lock. */
void driven_sleep(double seconds);

/* Moves the clock while neither thread runs, as a suspend or the loss of a core does. */
void driven_jump(double seconds);

/* Counts the waits of both threads. A loop that spins shows up here. */
uint64_t driven_waits(void);

#endif
