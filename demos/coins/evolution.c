#include "evolution.h"

#include "checkpoint.h"
#include "episode.h"
#include "genetics.h"
#include "refuse.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* This is the memory that a generation needs while it is scored and bred. */
typedef struct scratch {
    score *scores;
    double *fitness;
    brain *children;
} scratch;

static bool begin(lineage *line, const options *given) {
    line->seed = given->seed;
    line->generations = given->generations ? given->generations : DEFAULT_GENERATIONS;
    if (!lineage_allocate(line, given->population ? given->population : DEFAULT_POPULATION))
        return false;
    amc_rng rng = lineage_breeding_stream(line, 0);
    genetics_begin(line->brains, line->population, &rng);
    return true;
}

/* The options may repeat what the checkpoint says, but can change only where the run ends. */
static bool resume(lineage *line, const options *given, const char *path) {
    if (!checkpoint_load(line, path)) return false;
    int finished = line->finished;
    if (given->has_seed && given->seed != line->seed)
        return REFUSE("--seed is %" PRIu64 ", but %s has %" PRIu64, given->seed, path, line->seed);
    if (given->population && given->population != line->population)
        return REFUSE("--population is %d, but %s has %d", given->population, path,
                      line->population);
    if (given->generations && given->generations < finished)
        return REFUSE("--generations is %d, but %s has finished %d", given->generations, path,
                      finished);
    if (given->watch && finished == 0)
        return REFUSE("%s has finished no generation, so it has no best creature", path);
    if (given->generations) line->generations = given->generations;
    if (given->watch) line->generations = finished;
    return true;
}

bool evolution_open(evolution *self, const options *given) {
    const char *checkpoint = given->watch ? given->watch : given->resume;
    return (checkpoint ? resume(&self->line, given, checkpoint) : begin(&self->line, given)) &&
           outputs_open(&self->out, given, &self->line);
}

double mean_coins(const score *scores, int count) {
    double coins = 0;
    for (int i = 0; i < count; i++) coins += scores[i].coins;
    return coins / count;
}

static generation summarize(const lineage *line, const scratch *work) {
    int count = line->population * TRAINING_MAPS;
    int best = genetics_best(work->fitness, line->population);
    generation record = {.best = line->brains[best], .mean_coins = mean_coins(work->scores, count)};
    for (int map = 0; map < TRAINING_MAPS; map++)
        record.best_coins[map] = work->scores[best * TRAINING_MAPS + map].coins;
    double ticks = 0;
    for (int i = 0; i < count; i++) ticks += work->scores[i].ticks;
    record.mean_seconds = ticks / count / TICKS_A_SECOND;
    return record;
}

/* The lineage changes only if every episode was played. */
static scoring_outcome run_generation(lineage *line, const scratch *work) {
    int index = line->finished, count = line->population;
    uint64_t maps[TRAINING_MAPS];
    for (int map = 0; map < TRAINING_MAPS; map++)
        maps[map] = lineage_training_map(line, index, map);
    scoring_outcome outcome = scoring_run(line->brains, count, maps, TRAINING_MAPS, work->scores);
    if (outcome != SCORED) return outcome;

    for (size_t i = 0; i < (size_t)count; i++)
        work->fitness[i] = mean_coins(&work->scores[i * TRAINING_MAPS], TRAINING_MAPS);
    line->history[index] = summarize(line, work);

    amc_rng rng = lineage_breeding_stream(line, index + 1);
    genetics_breed(line->brains, work->fitness, count, work->children, &rng);
    memcpy(line->brains, work->children, (size_t)count * sizeof *line->brains);
    line->finished = index + 1;
    return SCORED;
}

static scoring_outcome run_generations(evolution *self) {
    lineage *line = &self->line;
    size_t count = (size_t)line->population;
    scratch work = {.scores = calloc(count * TRAINING_MAPS, sizeof *work.scores),
                    .fitness = calloc(count, sizeof *work.fitness),
                    .children = calloc(count, sizeof *work.children)};
    bool has_memory = (work.scores && work.fitness && work.children) || REFUSE("out of memory");
    scoring_outcome outcome = has_memory ? SCORED : SCORING_FAILED;
    while (outcome == SCORED && line->finished < line->generations) {
        outcome = run_generation(line, &work);
        if (outcome == SCORED && !outputs_add_generation(&self->out, line))
            outcome = SCORING_FAILED;
    }
    free(work.scores);
    free(work.fitness);
    free(work.children);
    return outcome;
}

/* Both creatures were chosen before this, so nothing that they do here can favour them. */
static scoring_outcome test_on_unseen_maps(evolution *self) {
    const lineage *line = &self->line;
    uint64_t maps[UNSEEN_MAPS];
    for (int map = 0; map < UNSEEN_MAPS; map++) maps[map] = lineage_unseen_map(line, map);
    const brain *first = &line->history[0].best, *last = &line->history[line->finished - 1].best;
    scoring_outcome outcome = scoring_run(first, 1, maps, UNSEEN_MAPS, self->first_best);
    if (outcome == SCORED) outcome = scoring_run(last, 1, maps, UNSEEN_MAPS, self->last_best);
    self->is_tested = outcome == SCORED;
    return outcome;
}

static void print_ending(const evolution *self) {
    int finished = self->line.finished;
    if (self->is_tested) {
        printf("on %d unseen maps, the best of generation %d collects %.2f coins a map, and the "
               "best of generation 1 collects %.2f\n",
               UNSEEN_MAPS, finished, mean_coins(self->last_best, UNSEEN_MAPS),
               mean_coins(self->first_best, UNSEEN_MAPS));
    } else {
        printf("stopped after generation %d of %d\n", finished, self->line.generations);
        if (self->out.checkpoint_path)
            printf("go on with --resume %s\n", self->out.checkpoint_path);
    }
    fflush(stdout);
}

bool evolution_run(evolution *self) {
    scoring_outcome outcome = run_generations(self);
    if (!outputs_close(&self->out, &self->line)) return false;
    if (outcome == SCORED) outcome = test_on_unseen_maps(self);
    if (outcome == SCORING_FAILED) return false;
    print_ending(self);
    return true;
}
