/* What a study found, in words. The terminal and the page both show them. */
#ifndef AMC_PROFILE_VERDICT_H
#define AMC_PROFILE_VERDICT_H

#include "baseline.h"
#include "study.h"

enum { MAX_SENTENCES = 20, SENTENCE_SIZE = LABEL_SIZE + 256 };

typedef struct verdict {
    /* This line describes what was run. */
    char subject[SENTENCE_SIZE];
    /* The sentence at `headline` is the answer, and the rest explain it. That is the first, unless
     * a later one fails the run. */
    char sentences[MAX_SENTENCES][SENTENCE_SIZE];
    size_t count, headline;
    bool is_good;
    /* This is set if the run did not meet --budget-ms or --baseline. */
    bool fails;
} verdict;

/* `budget_ms` is zero if there is none. */
verdict verdict_of(const study *done, double budget_ms, const baseline *compared);

#endif
