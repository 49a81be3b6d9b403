/* SVG plots for the page, whose style sheet gives them their colours. Only the label of an x axis
 * may be a user's text. */
#ifndef AMC_PROFILE_PLOT_H
#define AMC_PROFILE_PLOT_H

#include "labels.h"

#include <stdio.h>

enum { PLOT_MAX_LINES = 4, PLOT_MAX_POINTS = HISTORY_SLICES };

typedef enum plot_scale {
    PLOT_LINEAR,
    PLOT_LOG,
    /* This scale shows percentiles by their number of nines: 1 is p90, 2 is p99 and 3 is p99.9. */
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
    /* A wide plot takes the page's whole width. Any other takes half. */
    bool is_wide;
    bool marks_points;
    /* The budget is drawn as a dashed line. */
    double budget_ms;
    /* The warm-up is shaded, from the left edge to this x. Zero shades nothing. */
    double warm_up;
    plot_line lines[PLOT_MAX_LINES];
    size_t line_count;
} plot;

plot_line *plot_add_line(plot *self, const char *name);

/* Adds a point to a line, unless its time is zero or less. */
void plot_add_point(plot_line *line, double x, double seconds);

void write_plot(FILE *out, const plot *self);

/* Draws a bar for each timing's mean, and a whisker out to its p99. */
void write_bars(FILE *out, const char *title, const amc_timing *timings, size_t count);

#endif
