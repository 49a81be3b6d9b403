/* A study: the trials that answer one command line. */
#ifndef AMC_PROFILE_STUDY_H
#define AMC_PROFILE_STUDY_H

#include "trial/trial.h"

typedef enum study_kind { STUDY_PLAIN, STUDY_COMPARE, STUDY_CAPACITY, STUDY_SWEEP } study_kind;

enum { MAX_TRIALS = 32 };

typedef struct study {
    study_kind kind;
    /* What each trial is a variation of. */
    amc_trial plan;
    /* A comparison has two threads first and one second. The others are in order of size. */
    amc_outcome outcomes[MAX_TRIALS];
    size_t count;
    /* The one that the table, the verdict and --budget-ms are about. */
    const amc_outcome *subject;
    /* A signal left trials unrun. */
    bool cut_short;
} study;

/* Fills in the rest from `kind` and `plan`. False, with the error logged, if a trial failed. */
bool study_run(study *self);

static inline bool study_has_sizes(const study *self) {
    return self->kind == STUDY_CAPACITY || self->kind == STUDY_SWEEP;
}

/* Ticks run when a frame asks for them in lockstep and in a replay, and so are never late. */
static inline bool has_deadlines(const amc_outcome *outcome) {
    return outcome->settings.clock == AMC_CLOCK_REAL && !outcome->settings.replay;
}

/* Seconds. */
double tick_budget(const amc_outcome *outcome);
double frame_budget(const amc_outcome *outcome);

/* No tick was dropped, and the mean one took less than its period. */
bool rate_held(const amc_outcome *outcome);

/* The rate held, and 99% of the ticks fitted into their period. */
bool ticks_fit(const amc_outcome *outcome);

#endif
