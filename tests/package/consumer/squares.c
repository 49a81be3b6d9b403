/* A program on the batch add-on and core alone. */
#include <amc/batch.h>

#include <stdio.h>

static bool square(const amc_job *job) {
    char text[32];
    int length = snprintf(text, sizeof text, "%zu", job->index * job->index);
    return amc_job_write(job, text, (size_t)length + 1);
}

int main(void) {
    amc_round_result result;
    if (amc_batch_open(&(amc_batch_desc){.job = square}) &&
        amc_batch_run(&(amc_round_desc){.count = 4}, &result)) {
        for (size_t i = 0; i < result.count; i++)
            printf("%s%c", (const char *)result.jobs[i].output.data, i < 3 ? ' ' : '\n');
    }
    return amc_batch_close();
}
