/* --baseline: what has become slower since an earlier report. */
#ifndef AMC_PROFILE_BASELINE_H
#define AMC_PROFILE_BASELINE_H

#include "labels.h"

enum { MAX_SLOWDOWNS = 12 };

typedef struct slowdown {
    label what;
    /* These are seconds in the mean tick or frame. `before` is zero for something new. */
    double before, now;
} slowdown;

typedef struct baseline {
    /* The baseline owns this, which is null without --baseline. */
    json_t *report;
    /* Growth by up to this many percent is not a slowdown. */
    double tolerance;

    /* baseline_compare fills in the rest. The greatest slowdown is first. */
    slowdown slowdowns[MAX_SLOWDOWNS];
    size_t count;
    /* This is the mean or the worst tick or frame, if one has grown too much. Otherwise its label
     * is empty. */
    slowdown regression;
    /* This names a setting in which the two runs differ, or is null. */
    const char *mismatch;
} baseline;

/* Logs an error and returns false if the file is not a report. */
bool baseline_read(baseline *self, const char *path);

void baseline_compare(baseline *self, const outcome *result);

#endif
