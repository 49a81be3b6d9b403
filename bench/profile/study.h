/* A study: the trials that answer one command line. */
#ifndef AMC_PROFILE_STUDY_H
#define AMC_PROFILE_STUDY_H

#include "trial/trial.h"

typedef enum study_kind { STUDY_PLAIN, STUDY_COMPARE, STUDY_CAPACITY, STUDY_SWEEP } study_kind;

enum { MAX_TRIALS = 32 };

typedef struct study {
    study_kind kind;
    /* Each trial is a variation of this plan. */
    amc_trial plan;
    /* A comparison has the run on two threads first, and then the run on one. Other studies keep
     * their outcomes in order of size. */
    amc_outcome outcomes[MAX_TRIALS];
    size_t count;
    /* The table, the verdict and --budget-ms are about this outcome. */
    const amc_outcome *subject;
    /* This is set if a signal ended the study early. */
    bool cut_short;
} study;

/* Runs the trials that `kind` and `plan` call for, and fills in the other fields. Logs an error and
 * returns false if a trial failed. */
bool study_run(study *self);

static inline bool study_has_sizes(const study *self) {
    return self->kind == STUDY_CAPACITY || self->kind == STUDY_SWEEP;
}

/* In lockstep and in a replay, ticks run when a frame asks for them, and so are never late. */
static inline bool has_deadlines(const amc_outcome *outcome) {
    return outcome->settings.clock == AMC_CLOCK_REAL && !outcome->settings.replay;
}

/* These return the time that one tick or one frame may take, in seconds. */
double tick_budget(const amc_outcome *outcome);
double frame_budget(const amc_outcome *outcome);

/* Returns whether no tick was dropped and the mean tick fitted into its period. */
bool rate_held(const amc_outcome *outcome);

/* Returns whether the rate held and 99% of the ticks fitted into their period. */
bool ticks_fit(const amc_outcome *outcome);

#endif
