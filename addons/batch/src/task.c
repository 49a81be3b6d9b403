#include "task.h"

#include "platform/crashes.h"

#include <amc/addon.h>
#include <amc/app.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_running(const char *function, const amc_job *job) {
    return (job && job->task) ||
           amc_addon_refuse(function, "job must be one that the batch gave to a job function");
}

static bool fail(amc_task *task, const char *reason) {
    if (task->state == AMC_JOB_FAILED) return false;
    task->state = AMC_JOB_FAILED;
    free(task->bytes);
    task->bytes = malloc(strlen(reason) + 1);
    task->size = task->capacity = task->bytes ? strlen(reason) + 1 : 0;
    if (task->bytes) memcpy(task->bytes, reason, task->size);
    return false;
}

bool amc_job_fail(const amc_job *job, const char *format, ...) {
    if (!is_running(__func__, job)) return false;
    if (!format) return fail(job->task, "amc_job_fail: format is null");
    char reason[1024] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    return fail(job->task, reason);
}

/* Most jobs write once, so the first block is exact, and only later ones leave room to grow. */
static bool reserve(amc_task *task, size_t size) {
    if (size <= task->capacity) return true;
    size_t capacity = size > 2 * task->capacity ? size : 2 * task->capacity;
    if (capacity > AMC_BATCH_MAX_BYTES) capacity = AMC_BATCH_MAX_BYTES;
    unsigned char *bytes = realloc(task->bytes, capacity);
    if (!bytes) return false;
    task->bytes = bytes;
    task->capacity = capacity;
    return true;
}

bool amc_job_write(const amc_job *job, const void *data, size_t size) {
    if (!is_running(__func__, job)) return false;
    amc_task *task = job->task;
    if (task->state == AMC_JOB_FAILED) return false;
    if (size == 0) return true;
    if (!data) return fail(task, "amc_job_write: data is null");
    if (size > AMC_BATCH_MAX_BYTES - task->size)
        return fail(task, "amc_job_write: an output may have at most 1 GiB");
    if (!reserve(task, task->size + size)) return fail(task, "amc_job_write: out of memory");
    memcpy(task->bytes + task->size, data, size);
    task->size += size;
    return true;
}

void amc_task_run(amc_task *task, amc_job_function *function) {
    task->job.task = task;
    task->state = AMC_JOB_DONE;
    amc_crashes_blame(&task->job);
    if (!function(&task->job)) fail(task, "the job returned false");
    /* The thread's next job must find it as this one did. */
    if (amc_app_current().id) {
        amc_close();
        fail(task, "the job left its Application open");
    }
    amc_crashes_blame(NULL);
}
