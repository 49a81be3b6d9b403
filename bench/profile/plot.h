/* SVG plots for the page, whose style sheet gives them their colours. Every text is written as it
 * is, so none may be a user's. */
#ifndef AMC_PROFILE_PLOT_H
#define AMC_PROFILE_PLOT_H

#include "trial/history.h"

#include <stdio.h>

enum { PLOT_MAX_LINES = 4, PLOT_MAX_POINTS = AMC_HISTORY_SLICES };

typedef enum plot_scale {
    PLOT_LINEAR,
    PLOT_LOG,
    /* For percentiles: 1 is p90, 2 is p99 and 3 is p99.9. */
    PLOT_NINES
} plot_scale;

typedef struct plot_line {
    const char *name;
    double x[PLOT_MAX_POINTS], ms[PLOT_MAX_POINTS];
    size_t count;
} plot_line;

typedef struct plot {
    const char *title, *x_label;
    plot_scale x_scale, y_scale;
    /* Takes the page's whole width, and not half. */
    bool is_wide;
    bool marks_points;
    /* A dashed line. */
    double budget_ms;
    /* The end of a shaded stretch at the left, if there is one. */
    double warm_up;
    plot_line lines[PLOT_MAX_LINES];
    size_t line_count;
} plot;

plot_line *plot_add_line(plot *self, const char *name);

/* Skips a point that has no time. */
void plot_add_point(plot_line *line, double x, double seconds);

void write_plot(FILE *out, const plot *self);

/* A bar to each mean, and a whisker to each p99. */
void write_bars(FILE *out, const char *title, const amc_timing *timings, size_t count);

#endif
