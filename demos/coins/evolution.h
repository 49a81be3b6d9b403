/* The evolution: score a generation, breed the next, and at the end test the best on unseen maps.
 */
#ifndef COINS_EVOLUTION_H
#define COINS_EVOLUTION_H

#include "outputs.h"
#include "scoring.h"

enum { UNSEEN_MAPS = 50 };

typedef struct evolution {
    lineage line;
    outputs out;
    /* These are the scores on the unseen maps of the first generation's best, and of the last's.
     * The window's thread may read them once `is_tested` is set. */
    score first_best[UNSEEN_MAPS], last_best[UNSEEN_MAPS];
    atomic_bool is_tested;
} evolution;

/* Starts a zeroed evolution from the options' checkpoint, or else from random brains, and opens its
 * outputs. A failure is logged. Free the lineage either way. */
bool evolution_open(evolution *self, const options *given);

/* Evolves and tests on the open batch, and closes the outputs. If the batch is stopped, the
 * unfinished generation is dropped, which is no failure. It works on any thread. */
bool evolution_run(evolution *self);

double mean_coins(const score *scores, int count);

#endif
