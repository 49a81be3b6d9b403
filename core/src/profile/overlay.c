#include "profile/overlay.h"

#include "base/format.h"

#include <inttypes.h>

/* BARS is a count, and the others are in window units. */
enum { BARS = 150, BAR_WIDTH = 2, GRAPH_WIDTH = BARS * BAR_WIDTH, GRAPH_HEIGHT = 48 };
enum { MARGIN = 8, PADDING = 8, LINE = 16, SECTION = LINE + GRAPH_HEIGHT + PADDING };

/* The top of a graph stands for this many times the budget. */
static const double GRAPH_RANGE = 1.5;

static const amc_color PANEL_COLOR = 0x0D1117E0, GRAPH_COLOR = 0xFFFFFF14, NOTE_COLOR = 0xC9D1D9FF;

typedef struct pen {
    const amc_profile *profile;
    const amc_painter *painter;
    amc_overlay_text *text;
    /* The next line or graph has its top left corner here. */
    amc_vec2 at;
} pen;

/* These are the latest samples of a measure, in seconds. */
typedef struct recent_samples {
    double samples[BARS], mean, max;
    size_t count;
} recent_samples;

static recent_samples latest(const pen *self, amc_measure measure) {
    recent_samples recent = {0};
    recent.count =
        amc_series_read(&self->profile->series[measure], &(uint64_t){0}, recent.samples, BARS);
    for (size_t i = 0; i < recent.count; i++) {
        recent.mean += recent.samples[i] / (double)recent.count;
        recent.max = fmax(recent.max, recent.samples[i]);
    }
    return recent;
}

static void fill(const pen *self, double x, double y, double width, double height,
                 amc_color color) {
    const amc_vec2 corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    self->painter->polygon(self->painter->user, corners, AMC_COUNT_OF(corners), color);
}

static void write_line(pen *self, const char *line, amc_color color) {
    self->text(self->painter->user, self->at, line, color);
    self->at.y += LINE;
}

static amc_color color_of(double budgets) {
    return budgets > 1 ? AMC_RED : budgets > 0.75 ? AMC_YELLOW : AMC_GREEN;
}

static void paint_graph(pen *self, amc_measure measure, double budget) {
    recent_samples recent = latest(self, measure);
    char line[96];
    amc_format(line, sizeof line, "%s %.2f ms, max %.2f, budget %.2f", amc_measure_names[measure],
               recent.mean * 1e3, recent.max * 1e3, budget * 1e3);
    write_line(self, line, AMC_WHITE);

    double left = self->at.x, bottom = self->at.y + GRAPH_HEIGHT;
    fill(self, left, self->at.y, GRAPH_WIDTH, GRAPH_HEIGHT, GRAPH_COLOR);
    for (size_t i = 0; i < recent.count; i++) {
        double budgets = recent.samples[i] / budget;
        double height = fmax(1, GRAPH_HEIGHT * fmin(budgets / GRAPH_RANGE, 1));
        fill(self, left + (double)((BARS - recent.count + i) * BAR_WIDTH), bottom - height,
             BAR_WIDTH, height, color_of(budgets));
    }
    fill(self, left, bottom - GRAPH_HEIGHT / GRAPH_RANGE, GRAPH_WIDTH, 1, NOTE_COLOR);
    self->at.y = bottom + PADDING;
}

static void write_notes(pen *self, amc_overlay_facts facts) {
    char line[96];
    if (facts.tick_budget > 0) {
        amc_format(line, sizeof line, "up to %.2f ms late, %" PRIu64 " dropped",
                   latest(self, AMC_MEASURE_TICK_LATE).max * 1e3, facts.dropped_ticks);
        write_line(self, line, NOTE_COLOR);
    }
    double interval = latest(self, AMC_MEASURE_FRAME_INTERVAL).mean;
    amc_format(line, sizeof line, "%.0f fps, input to picture %.0f ms",
               interval > 0 ? 1 / interval : 0, latest(self, AMC_MEASURE_INPUT_DELAY).mean * 1e3);
    write_line(self, line, NOTE_COLOR);
}

void amc_overlay_paint(const amc_profile *profile, amc_overlay_facts facts,
                       const amc_painter *painter, amc_overlay_text *text) {
    bool has_ticks = facts.tick_budget > 0;
    pen self = {profile, painter, text, {MARGIN + PADDING, MARGIN + PADDING}};

    fill(&self, MARGIN, MARGIN, GRAPH_WIDTH + 2 * PADDING,
         (has_ticks ? 2 : 1) * (SECTION + LINE) + 1.5 * PADDING, PANEL_COLOR);
    if (has_ticks) paint_graph(&self, AMC_MEASURE_TICK, facts.tick_budget);
    paint_graph(&self, AMC_MEASURE_FRAME, facts.frame_budget);
    write_notes(&self, facts);
}
