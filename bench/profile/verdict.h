/* What a study found, in words. The terminal and the page both show them. */
#ifndef AMC_PROFILE_VERDICT_H
#define AMC_PROFILE_VERDICT_H

#include "study.h"

enum { MAX_SENTENCES = 12, SENTENCE_SIZE = 256 };

typedef struct verdict {
    /* What was run. */
    char subject[SENTENCE_SIZE];
    /* The first is the answer, and the rest explain it. */
    char sentences[MAX_SENTENCES][SENTENCE_SIZE];
    size_t count;
    bool is_good;
    /* Of --budget-ms. */
    bool over_budget;
} verdict;

/* `budget_ms` is zero if there is none. */
verdict verdict_of(const study *done, double budget_ms);

/* As the tables show it. */
const char *measure_label(const amc_outcome *outcome, amc_measure measure);
bool measure_is_phase(amc_measure measure);
const char *threads_label(const amc_outcome *outcome);

/* Whether a size kept the rate, in a few words. */
const char *rate_label(const amc_outcome *outcome);

#endif
