#include "plot.h"

#include <math.h>

/* These lengths are in the SVG's own units. */
enum { WIDE = 960, NARROW = 470, HEIGHT = 270, LEFT = 58, RIGHT = 18, TOP = 12, BOTTOM = 42 };
enum { BAR_LEFT = 96, BAR_RIGHT = 144, BAR_PITCH = 26, BAR_HEIGHT = 16 };

/* A logarithmic axis starts no lower than this many milliseconds. */
static const double LOG_FLOOR = 1e-4;

typedef struct axis {
    plot_scale scale;
    /* These are the values at the axis's two ends, and the step between its marks. On a logarithmic
     * axis they are exponents. */
    double low, high, step;
    /* The two ends are drawn at these SVG coordinates. */
    double from, to;
} axis;

plot_line *plot_add_line(plot *self, const char *name) {
    plot_line *line = &self->lines[self->line_count++];
    line->name = name;
    return line;
}

void plot_add_point(plot_line *line, double x, double seconds) {
    if (seconds <= 0) return;
    line->x[line->count] = x;
    line->ms[line->count++] = seconds * 1e3;
}

/* Rounds a step up to 1, 2 or 5 times a power of ten. */
static double round_step(double rough) {
    double unit = pow(10, floor(log10(rough))), digit = rough / unit;
    return unit * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

static axis fit_axis(plot_scale scale, double min, double max, double from, double to) {
    if (scale == PLOT_NINES) return (axis){scale, 0, 3, 1, from, to};
    max = fmax(max, LOG_FLOOR);
    if (scale == PLOT_LOG) {
        double low = floor(log10(fmax(fmin(min, max), LOG_FLOOR)));
        return (axis){scale, low, fmax(ceil(log10(max)), low + 1), 1, from, to};
    }
    double step = round_step(max / (fabs(to - from) > NARROW ? 10 : 5));
    return (axis){scale, 0, ceil(max / step) * step, step, from, to};
}

static double place(const axis *along, double value) {
    if (along->scale == PLOT_LOG) value = fmax(log10(value), along->low);
    return along->from +
           (along->to - along->from) * (value - along->low) / (along->high - along->low);
}

static int mark_count(const axis *along) {
    return (int)lround((along->high - along->low) / along->step) + 1;
}

static double mark_value(const axis *along, int mark) {
    double value = along->low + mark * along->step;
    return along->scale == PLOT_LOG ? pow(10, value) : value;
}

static void write_rule(FILE *out, const char *style, double x1, double y1, double x2, double y2) {
    fprintf(out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>\n", style, x1, y1, x2, y2);
}

static void write_label(FILE *out, const char *style, double x, double y, const char *text) {
    fprintf(out, "<text class=\"%s\" x=\"%.1f\" y=\"%.1f\">", style, x, y);
    write_text(out, FORMAT_HTML, text);
    fputs("</text>\n", out);
}

static void write_grid(FILE *out, const plot *self, const axis *x, const axis *y) {
    static const char *const percentiles[] = {"min", "p90", "p99", "p99.9"};
    char text[32];
    for (int mark = 0; mark < mark_count(y); mark++) {
        double value = mark_value(y, mark), at = place(y, value);
        snprintf(text, sizeof text, "%.8g", value);
        write_rule(out, "grid", x->from, at, x->to, at);
        write_label(out, "end", x->from - 6, at + 4, text);
    }
    for (int mark = 0; mark < mark_count(x); mark++) {
        double value = mark_value(x, mark), at = place(x, value);
        snprintf(text, sizeof text, "%.8g", value);
        write_rule(out, "grid", at, y->from, at, y->to);
        write_label(out, "middle", at, y->from + 16,
                    x->scale == PLOT_NINES ? percentiles[mark] : text);
    }
    if (x->scale == PLOT_NINES) write_label(out, "middle", place(x, log10(2)), y->from + 16, "p50");
    write_label(out, "middle", (x->from + x->to) / 2, HEIGHT - 6, self->x_label);
    write_label(out, "start", 0, (y->from + y->to) / 2 - 8, "ms");
}

static void write_line(FILE *out, const plot *self, size_t index, const axis *x, const axis *y) {
    const plot_line *line = &self->lines[index];
    fprintf(out, "<polyline class=\"c%zu\" points=\"", index);
    for (size_t i = 0; i < line->count; i++)
        fprintf(out, "%.1f,%.1f ", place(x, line->x[i]), place(y, line->ms[i]));
    fputs("\"/>\n", out);
    for (size_t i = 0; self->marks_points && i < line->count; i++) {
        fprintf(out, "<circle class=\"c%zu\" cx=\"%.1f\" cy=\"%.1f\" r=\"3\">", index,
                place(x, line->x[i]), place(y, line->ms[i]));
        fprintf(out, "<title>%s at %.8g: %.3f ms</title></circle>\n", line->name, line->x[i],
                line->ms[i]);
    }
}

static void begin_svg(FILE *out, const char *title, int width, int height) {
    fprintf(out, "</figcaption>\n<svg viewBox=\"0 0 %d %d\" role=\"img\" aria-label=\"%s\">\n",
            width, height, title);
}

static void fit_axes(const plot *self, int width, axis *x, axis *y) {
    double min_x = HUGE_VAL, max_x = 0, min_ms = self->budget_ms, max_ms = self->budget_ms;
    for (const plot_line *line = self->lines; line < self->lines + self->line_count; line++) {
        for (size_t i = 0; i < line->count; i++) {
            min_x = fmin(min_x, line->x[i]);
            max_x = fmax(max_x, line->x[i]);
            min_ms = fmin(min_ms, line->ms[i]);
            max_ms = fmax(max_ms, line->ms[i]);
        }
    }
    *x = fit_axis(self->x_scale, min_x, max_x, LEFT, width - RIGHT);
    *y = fit_axis(self->y_scale, min_ms, max_ms, HEIGHT - BOTTOM, TOP);
}

void write_plot(FILE *out, const plot *self) {
    int width = self->is_wide ? WIDE : NARROW;
    axis x, y;
    fit_axes(self, width, &x, &y);

    fprintf(out, "<figure%s><figcaption><b>%s</b>", self->is_wide ? " class=\"wide\"" : "",
            self->title);
    for (size_t i = 0; i < self->line_count; i++)
        fprintf(out, " <span class=\"c%zu\">%s</span>", i, self->lines[i].name);
    begin_svg(out, self->title, width, HEIGHT);
    if (self->warm_up > 0) {
        fprintf(out, "<rect class=\"shade\" x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\"/>\n",
                LEFT, TOP, place(&x, self->warm_up) - LEFT, HEIGHT - BOTTOM - TOP);
        write_label(out, "start", LEFT + 4, TOP + 13, "warm-up");
    }
    write_grid(out, self, &x, &y);
    for (size_t i = self->line_count; i-- > 0;) write_line(out, self, i, &x, &y);

    double budget = place(&y, self->budget_ms);
    write_rule(out, "budget", x.from, budget, x.to, budget);
    write_label(out, "end", x.to - 4, budget - 4, "one tick's period");
    fputs("</svg></figure>\n", out);
}

void write_bars(FILE *out, const char *title, const amc_timing *timings, size_t count) {
    double longest = 1e-9;
    for (size_t i = 0; i < count; i++)
        longest = fmax(longest, fmax(timings[i].mean, timings[i].p99));
    const axis x = {PLOT_LINEAR, 0, longest, .from = BAR_LEFT, .to = NARROW - BAR_RIGHT};

    fprintf(out, "<figure><figcaption><b>%s</b> mean and p99, in ms", title);
    begin_svg(out, title, NARROW, (int)count * BAR_PITCH);
    for (size_t i = 0; i < count; i++) {
        const amc_timing *timing = &timings[i];
        double middle = ((double)i + 0.5) * BAR_PITCH, p99 = place(&x, timing->p99);
        char text[64];
        snprintf(text, sizeof text, "%.3f / %.3f", timing->mean * 1e3, timing->p99 * 1e3);
        write_label(out, "end", BAR_LEFT - 8, middle + 4, timing->name);
        write_label(out, "end", NARROW - RIGHT, middle + 4, text);
        write_rule(out, "whisker", BAR_LEFT, middle, p99, middle);
        write_rule(out, "whisker", p99, middle - 4, p99, middle + 4);
        fprintf(out, "<rect class=\"c%d\" x=\"%d\" y=\"%.1f\" width=\"%.1f\" height=\"%d\"/>\n",
                !timing->in_tick, BAR_LEFT, middle - BAR_HEIGHT / 2.0,
                place(&x, timing->mean) - BAR_LEFT, BAR_HEIGHT);
    }
    fputs("</svg></figure>\n", out);
}
