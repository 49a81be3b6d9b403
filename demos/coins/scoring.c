#include "scoring.h"

#include "episode.h"
#include "refuse.h"

#include <stdlib.h>

bool scoring_job(const amc_job *job) {
    episode play;
    if (episode_open(&play, job->input.data)) {
        while (episode_step(&play)) continue;
    }
    if (amc_close() != 0) return amc_job_fail(job, "%s", amc_last_error());
    score result = {play.eater.coins, play.ticks};
    return amc_job_write(job, &result, sizeof result);
}

scoring_outcome scoring_run(const brain *brains, int brain_count, const uint64_t *maps,
                            int map_count, score *scores) {
    int count = brain_count * map_count;
    trial *trials = malloc((size_t)count * sizeof *trials);
    if (!trials) {
        amc_log(AMC_LOG_ERROR, PROGRAM_NAME ": out of memory");
        return SCORING_FAILED;
    }
    for (int i = 0; i < count; i++) trials[i] = (trial){brains[i / map_count], maps[i % map_count]};

    amc_round_result round;
    bool is_whole = amc_batch_run(
        &(amc_round_desc){.count = (size_t)count, .inputs = trials, .input_size = sizeof *trials},
        &round);
    free(trials);
    if (!is_whole) return round.stopped && !round.failed ? SCORING_STOPPED : SCORING_FAILED;
    for (int i = 0; i < count; i++) scores[i] = *(const score *)round.jobs[i].output.data;
    return SCORED;
}
