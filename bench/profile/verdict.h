/* What a study found, in words. The terminal and the page both show them. */
#ifndef AMC_PROFILE_VERDICT_H
#define AMC_PROFILE_VERDICT_H

#include "study.h"

enum { MAX_SENTENCES = 12, SENTENCE_SIZE = 256 };

typedef struct verdict {
    /* This line describes what was run. */
    char subject[SENTENCE_SIZE];
    /* The first sentence is the answer, and the rest explain it. */
    char sentences[MAX_SENTENCES][SENTENCE_SIZE];
    size_t count;
    bool is_good;
    /* This is set if --budget-ms was given and the run did not meet it. */
    bool over_budget;
} verdict;

/* `budget_ms` is zero if there is none. */
verdict verdict_of(const study *done, double budget_ms);

/* Returns a measure's name as the tables show it. */
const char *measure_label(const amc_outcome *outcome, amc_measure measure);
bool measure_is_phase(amc_measure measure);
const char *threads_label(const amc_outcome *outcome);

/* Says in a few words whether a trial held the rate. */
const char *rate_label(const amc_outcome *outcome);

#endif
