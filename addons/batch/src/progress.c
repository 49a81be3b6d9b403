#include "progress.h"

#include "platform/host.h"
#include "stop.h"

#include <math.h>
#include <stdio.h>

enum { LINE_BYTES = 160, PART_BYTES = 48 };

/* A round that is shorter than these many seconds prints nothing. */
static const double terminal_delay = 0.5, file_delay = 2;
/* The gap between the lines of a file doubles until it is this many seconds. */
static const double longest_gap = 60;

static double seconds_left(const amc_batch_progress *progress) {
    if (progress->finished == 0) return -1;
    double each = progress->seconds / (double)progress->finished;
    return each * (double)(progress->count - progress->finished);
}

/* Only whole numbers are printed, so the text is the same in every locale. */
static void describe_time(char *text, double seconds, const char *suffix) {
    long long whole = llround(ceil(seconds));
    snprintf(text, PART_BYTES, "%lld:%02lld:%02lld %s", whole / 3600, whole / 60 % 60, whole % 60,
             suffix);
}

static int describe(char *line, const amc_batch_progress *progress, bool is_last) {
    char failures[PART_BYTES] = "", outlook[PART_BYTES] = "time left unknown";
    if (progress->failed) snprintf(failures, sizeof failures, ", %zu failed", progress->failed);
    if (is_last) {
        describe_time(outlook, progress->seconds, "in all");
    } else if (amc_stop_watch_cause() != AMC_STOP_NONE) {
        snprintf(outlook, sizeof outlook, "stopping");
    } else if (progress->seconds_left >= 0) {
        describe_time(outlook, progress->seconds_left, "left");
    }
    return snprintf(line, LINE_BYTES, "%zu of %zu jobs (%d%%)%s, %s", progress->finished,
                    progress->count, (int)(100 * (uint64_t)progress->finished / progress->count),
                    failures, outlook);
}

/* Spaces cover the old line, since not every terminal knows the code that would erase it. The last
 * line is blank, which leaves the terminal as the round found it. */
static void rewrite_line(amc_meter *meter, const amc_batch_progress *progress, bool is_last) {
    if (is_last ? meter->columns == 0 : progress->seconds < terminal_delay) return;
    char line[LINE_BYTES] = "", text[LINE_BYTES + 2];
    int columns = is_last ? 0 : describe(line, progress, false);
    snprintf(text, sizeof text, "\r%-*s%s", meter->columns, line, is_last ? "\r" : "");
    if (columns > meter->columns) meter->columns = columns;
    amc_host_print(text);
}

static void append_line(amc_meter *meter, const amc_batch_progress *progress, bool is_last) {
    double due = meter->printed_at + fmin(fmax(meter->printed_at, file_delay), longest_gap);
    if (is_last ? meter->printed_at == 0 : progress->seconds < due) return;
    meter->printed_at = progress->seconds;
    char line[LINE_BYTES], text[LINE_BYTES + 1];
    describe(line, progress, is_last);
    snprintf(text, sizeof text, "%s\n", line);
    amc_host_print(text);
}

void amc_meter_show(amc_meter *meter, amc_batch_progress progress, bool is_last) {
    progress.seconds_left = is_last ? 0 : seconds_left(&progress);
    if (meter->desc->progress) {
        meter->desc->progress(&progress, meter->desc->user);
    } else if (!meter->desc->quiet && progress.seconds >= terminal_delay && progress.count) {
        (amc_host_stderr_is_terminal() ? rewrite_line : append_line)(meter, &progress, is_last);
    }
}
