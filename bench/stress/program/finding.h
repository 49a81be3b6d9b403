/* A finding is a fault, and a run that provokes it. */
#ifndef AMC_STRESS_PROGRAM_FINDING_H
#define AMC_STRESS_PROGRAM_FINDING_H

#include "session.h"

/* A replay diverges for one of two reasons. */
typedef enum divergence_cause {
    CAUSE_UNKNOWN,
    /* The logic reads something that a recording does not hold. */
    CAUSE_OUTSIDE,
    CAUSE_SHARED_VARIABLE
} divergence_cause;

typedef struct finding {
    fault fault;
    setup setup;
    /* The finding owns its script. */
    script script;
    divergence_cause cause;
    /* With CAUSE_OUTSIDE, the replay needs this many seconds of delay to diverge. */
    double delay;
} finding;

/* A replay that waits this many seconds outlasts any short round, and sets off a timer that goes by
 * the wall clock. */
#define LONG_DELAY 3.2

/* Finds the cause of a divergence, and then a simpler setup and a shorter script that provoke the
 * same fault. It copies the recording of each better run to `path`. */
void shrink(session *self, finding *found, const char *path);

/* Replays a recording in each way that may show a fault, until one does. A recording cannot be
 * played on to see whether the heap levels off, so a short one has a leak only if one is suspected.
 */
fault judge_recording(session *self, const char *path, bool suspects_leak);

/* Shrinks a finding of the last live run, and tells the user of it. `argv` is the tool's command
 * line, and `rounds` have run from `first_seed` on. */
void report_finding(session *self, const finding *found, char *const *argv, uint64_t first_seed,
                    uint64_t rounds);

/* Logs an error and returns false if it cannot. */
bool copy_file(const char *from, const char *to);

#endif
