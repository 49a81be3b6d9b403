#include "profile/overlay.h"

#include "base/format.h"

#include <inttypes.h>

/* BARS is a count, and the others are in window units. */
enum { BARS = 150, BAR_WIDTH = 2, GRAPH_WIDTH = BARS * BAR_WIDTH, GRAPH_HEIGHT = 48 };
enum { MARGIN = 8, PADDING = 8, LINE = 16, SECTION = LINE + GRAPH_HEIGHT + PADDING };
enum { COLUMN_WIDTH = (GRAPH_WIDTH - PADDING) / 2, FIGURE_OFFSET = COLUMN_WIDTH - 44 };

/* The second column of a tick's phases has the parts of its step. */
static const amc_measure TICK_PHASES[] = {AMC_MEASURE_COMMANDS,     AMC_MEASURE_REFRESH,
                                          AMC_MEASURE_STEP,         AMC_MEASURE_COLLECT,
                                          AMC_MEASURE_PUBLISH,      AMC_MEASURE_CONTINUOUS,
                                          AMC_MEASURE_INTEGRATE,    AMC_MEASURE_BROAD_PHASE,
                                          AMC_MEASURE_NARROW_PHASE, AMC_MEASURE_SOLVE};
static const amc_measure FRAME_PHASES[] = {
    AMC_MEASURE_INPUT,  AMC_MEASURE_SYNC, AMC_MEASURE_EVENTS, AMC_MEASURE_UPDATE,
    AMC_MEASURE_COMMIT, AMC_MEASURE_DRAW, AMC_MEASURE_PRESENT};

/* The top of a graph stands for this many times the budget. */
static const double GRAPH_RANGE = 1.5;

static const amc_color PANEL_COLOR = 0x0D1117E0, GRAPH_COLOR = 0xFFFFFF14, NOTE_COLOR = 0xC9D1D9FF;
static const amc_color BAR_COLOR = 0x2F7DE190;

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
    recent.count = amc_series_read(amc_profile_series(self->profile, measure), &(uint64_t){0},
                                   recent.samples, BARS);
    for (size_t i = 0; i < recent.count; i++) {
        recent.mean += recent.samples[i] / (double)recent.count;
        recent.max = fmax(recent.max, recent.samples[i]);
    }
    return recent;
}

void amc_overlay_fill(const amc_painter *painter, double x, double y, double width, double height,
                      amc_color color) {
    const amc_vec2 corners[] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    painter->polygon(painter->user, corners, AMC_COUNT_OF(corners), color);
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
    amc_overlay_fill(self->painter, left, self->at.y, GRAPH_WIDTH, GRAPH_HEIGHT, GRAPH_COLOR);
    for (size_t i = 0; i < recent.count; i++) {
        double budgets = recent.samples[i] / budget;
        double height = fmax(1, GRAPH_HEIGHT * fmin(budgets / GRAPH_RANGE, 1));
        amc_overlay_fill(self->painter, left + (double)((BARS - recent.count + i) * BAR_WIDTH),
                         bottom - height, BAR_WIDTH, height, color_of(budgets));
    }
    amc_overlay_fill(self->painter, left, bottom - GRAPH_HEIGHT / GRAPH_RANGE, GRAPH_WIDTH, 1,
                     NOTE_COLOR);
    self->at.y = bottom + PADDING;
}

static size_t rows_for(size_t phases) {
    return (phases + 1) / 2;
}

/* Shows the phases in two columns. Each has its mean, on a bar that is its share of
 * the whole turn. */
static void paint_phases(pen *self, amc_measure whole, const amc_measure *phases, size_t count) {
    double total = latest(self, whole).mean;
    for (size_t i = 0; i < count; i++) {
        size_t column = i / rows_for(count), row = i % rows_for(count);
        amc_vec2 at = {self->at.x + (double)column * (COLUMN_WIDTH + PADDING),
                       self->at.y + (double)row * LINE};
        recent_samples recent = latest(self, phases[i]);
        if (total > 0)
            amc_overlay_fill(self->painter, at.x, at.y, COLUMN_WIDTH * fmin(recent.mean / total, 1),
                             LINE - 2, BAR_COLOR);
        char figure[32] = "-";
        if (recent.count) amc_format(figure, sizeof figure, "%.2f", recent.mean * 1e3);
        self->text(self->painter->user, at, amc_measure_names[phases[i]], NOTE_COLOR);
        at.x += FIGURE_OFFSET;
        self->text(self->painter->user, at, figure, NOTE_COLOR);
    }
    self->at.y += (double)rows_for(count) * LINE;
}

static void paint_ticks(pen *self, amc_overlay_facts facts) {
    paint_graph(self, AMC_MEASURE_TICK, facts.tick_budget);
    paint_phases(self, AMC_MEASURE_TICK, TICK_PHASES, AMC_COUNT_OF(TICK_PHASES));
    char line[96];
    const amc_step_counts *counts = &facts.seen->counts;
    amc_format(line, sizeof line, "%zu awake, %zu pairs, %zu contacts", counts->awake,
               counts->pairs, counts->contacts);
    write_line(self, line, NOTE_COLOR);
    amc_format(line, sizeof line, "up to %.2f ms late, %" PRIu64 " dropped",
               latest(self, AMC_MEASURE_TICK_LATE).max * 1e3, facts.seen->dropped_ticks);
    write_line(self, line, NOTE_COLOR);
    self->at.y += PADDING;
}

static void paint_frames(pen *self, amc_overlay_facts facts) {
    paint_graph(self, AMC_MEASURE_FRAME, facts.frame_budget);
    paint_phases(self, AMC_MEASURE_FRAME, FRAME_PHASES, AMC_COUNT_OF(FRAME_PHASES));
    char line[96];
    double interval = latest(self, AMC_MEASURE_FRAME_INTERVAL).mean;
    amc_format(line, sizeof line, "%.0f fps, input to picture %.0f ms",
               interval > 0 ? 1 / interval : 0, latest(self, AMC_MEASURE_INPUT_DELAY).mean * 1e3);
    write_line(self, line, NOTE_COLOR);
}

void amc_overlay_press(amc_profile *profile, bool shifted) {
    amc_vec2 from = profile->overlay_anchor;
    if (shifted && profile->overlay_shown)
        profile->overlay_anchor = amc_v2(from.y < 0.5, from.x >= 0.5);
    profile->overlay_shown = shifted || !profile->overlay_shown;
}

void amc_overlay_paint(const amc_profile *profile, amc_overlay_facts facts,
                       const amc_painter *painter, amc_overlay_text *text) {
    bool has_ticks = facts.tick_budget > 0;
    size_t frame_height = SECTION + (rows_for(AMC_COUNT_OF(FRAME_PHASES)) + 1) * LINE;
    size_t tick_height = SECTION + (rows_for(AMC_COUNT_OF(TICK_PHASES)) + 2) * LINE + PADDING;
    amc_vec2 size = {GRAPH_WIDTH + 2 * PADDING,
                     (double)(frame_height + (has_ticks ? tick_height : 0)) + 1.5 * PADDING};
    amc_vec2 room =
        amc_vec2_sub(facts.window_size, amc_v2(size.x + 2 * MARGIN, size.y + 2 * MARGIN));
    amc_vec2 corner = {MARGIN + floor(fmax(room.x, 0) * profile->overlay_anchor.x),
                       MARGIN + floor(fmax(room.y, 0) * profile->overlay_anchor.y)};

    pen self = {profile, painter, text, {corner.x + PADDING, corner.y + PADDING}};
    amc_overlay_fill(painter, corner.x, corner.y, size.x, size.y, PANEL_COLOR);
    if (has_ticks) paint_ticks(&self, facts);
    paint_frames(&self, facts);
}
