/* A study: the runs that answer one command line. */
#ifndef AMC_PROFILE_STUDY_H
#define AMC_PROFILE_STUDY_H

#include "plan.h"

typedef enum study_kind { STUDY_PLAIN, STUDY_COMPARE, STUDY_CAPACITY, STUDY_SWEEP } study_kind;

enum { MAX_TRIALS = 32 };

typedef struct study {
    study_kind kind;
    /* Each run is a variation of this plan, with a size in this range. */
    plan plan;
    size_range range;
    launcher program;

    /* A comparison has the run on two threads first, and then the run on one. Other studies keep
     * their outcomes in order of size. */
    outcome outcomes[MAX_TRIALS];
    size_t count;
    /* The tables, the verdict, --budget-ms and --baseline are about this outcome. */
    const outcome *subject;
    /* This is set if a signal ended the study early. */
    bool cut_short;
    /* This is the tool's exit status, once a run has failed. */
    int status;
} study;

/* Makes the runs that `kind` and `plan` call for, and fills in the fields after `program`. Logs an
 * error and returns false if one failed. */
bool study_run(study *self);
void study_free(study *self);

static inline bool study_has_sizes(const study *self) {
    return self->kind == STUDY_CAPACITY || self->kind == STUDY_SWEEP;
}

/* Returns how much of its budget a turn takes at a percentile, which is p99 or else the median. A
 * scene is judged by its ticks, and a program by its frames too, whichever take more. */
double share_of_budget(const study *self, const outcome *result, bool at_p99);

/* Returns whether the rate held, and 99% of the turns fitted into their budget. */
bool turns_fit(const study *self, const outcome *result);

#endif
