/* The script's failure, which is its first uncaught error on either thread. In a window the game
 * pauses, shows it and waits for a fix. Otherwise the run ends with status 1. */
#ifndef SCRIPT_FAILURE_H
#define SCRIPT_FAILURE_H

#include <stdatomic.h>
#include <stdbool.h>

extern atomic_bool script_failure_is_claimed;

static inline bool script_has_failed(void) {
    return atomic_load_explicit(&script_failure_is_claimed, memory_order_relaxed);
}

/* Returns whether the script has failed, and no fix is awaited. */
bool script_is_ending(void);

/* Makes the text the failure, unless there is one already. Either thread may call it. */
void script_fail(const char *text);

/* The functions below belong to the main thread. */

/* Forgets any failure before an Application opens. One that comes as it opens is held back until
 * script_settle_failure, because only then is it known whether there is a window. */
void script_reset_failure(void);
void script_settle_failure(bool can_wait_for_fix);

/* Pauses the game if the script has failed, and returns whether it is waiting for a fix. */
bool script_wait_for_fix(void);

/* Lets a waiting game go on. */
void script_clear_failure(void);

/* Returns whether the script had paused the game itself, when it failed. */
bool script_failed_in_pause(void);

/* Makes any failure final, as the Application closes. */
void script_end_waiting(void);

/* Draws the failure over the picture, if there is one. */
void script_draw_failure(void);

#endif
