#include "picture.h"

/* A longer history is sampled at so many points. */
enum { MAX_POINTS = 512 };

/* The axes enclose this part of the window. */
static const amc_bounds AREA = {{PANEL_LEFT + 64, 298}, {WINDOW_WIDTH - MARGIN - 24, 502}};

/* The axes run from zero to these values. */
typedef struct axes {
    int generations, coins;
} axes;

/* Returns the least of 1, 2, 5, 10, 20 and so on that covers `range` in at most six steps. */
static int tick_step(double range) {
    for (int power = 1;; power *= 10) {
        if (range <= 6 * power) return power;
        if (range <= 12 * power) return 2 * power;
        if (range <= 30 * power) return 5 * power;
    }
}

static axes fit_axes(const lineage *line, int finished) {
    double highest = 5;
    for (int i = 0; i < finished; i++)
        highest = fmax(highest, generation_best_fitness(&line->history[i]));
    int step = tick_step(highest);
    return (axes){line->generations, step * (int)ceil(highest / step)};
}

/* The plot numbers generations from one. */
static amc_vec2 place(axes scale, int number, double coins) {
    return amc_v2(AREA.min.x + (AREA.max.x - AREA.min.x) * number / scale.generations,
                  AREA.max.y - (AREA.max.y - AREA.min.y) * coins / scale.coins);
}

int plot_generation_at(const lineage *line, amc_vec2 point) {
    if (point.x < AREA.min.x || point.x > AREA.max.x || point.y < AREA.min.y ||
        point.y > AREA.max.y)
        return -1;
    double number = line->generations * (point.x - AREA.min.x) / (AREA.max.x - AREA.min.x);
    return (int)fmax(round(number), 1) - 1;
}

static amc_text_desc label(double x, double y, double align, amc_color color) {
    return (amc_text_desc){.position = {x, y}, .anchor = {align, 0.5}, .size = 16, .color = color};
}

static void draw_axes(axes scale) {
    for (int coins = 0; coins <= scale.coins; coins += tick_step(scale.coins)) {
        amc_vec2 at = place(scale, 0, coins);
        amc_draw_line(at, amc_v2(AREA.max.x, at.y), 1, coins ? GRID : FAINT);
        amc_text_desc text = label(at.x - 8, at.y, 1, FAINT);
        amc_draw_text(&text, "%d", coins);
    }
    for (int number = 0; number <= scale.generations; number += tick_step(scale.generations)) {
        amc_vec2 at = place(scale, number, 0);
        amc_draw_line(at, amc_v2(at.x, at.y + 4), 1, FAINT);
        amc_text_desc text = label(at.x, at.y + 15, 0.5, FAINT);
        amc_draw_text(&text, "%d", number);
    }
    amc_vec2 middle = amc_vec2_lerp(AREA.min, AREA.max, 0.5);
    amc_text_desc across = label(middle.x, AREA.max.y + 36, 0.5, FAINT);
    amc_draw_text(&across, "generation");
    amc_text_desc up = label(AREA.min.x - 44, middle.y, 0.5, FAINT);
    up.angle = -AMC_PI / 2;
    amc_draw_text(&up, "fitness, in coins a map");
}

static void draw_curve(const amc_vec2 *points, int count, const char *name, double key_x,
                       amc_color color) {
    if (count > 1) amc_draw_polyline(points, (size_t)count, 2, color);
    if (count > 0) amc_draw_circle(points[count - 1], 2.5, color);
    amc_text_desc key = label(key_x + 24, AREA.min.y - 20, 0, color);
    amc_draw_line(amc_v2(key_x, key.position.y), amc_v2(key_x + 18, key.position.y), 2, color);
    amc_draw_text(&key, "%s", name);
}

void draw_plot(const lineage *line, int shown) {
    int finished = line->finished, count = finished < MAX_POINTS ? finished : MAX_POINTS;
    axes scale = fit_axes(line, finished);
    draw_axes(scale);

    amc_vec2 best[MAX_POINTS], mean[MAX_POINTS];
    for (int i = 0; i < count; i++) {
        int index = count > 1 ? i * (finished - 1) / (count - 1) : 0;
        best[i] = place(scale, index + 1, generation_best_fitness(&line->history[index]));
        mean[i] = place(scale, index + 1, line->history[index].mean_coins);
    }
    draw_curve(mean, count, "mean", AREA.min.x + 80, BLUE);
    draw_curve(best, count, "best", AREA.min.x, GOLD);
    if (shown < 0) return;
    amc_vec2 mark = place(scale, shown + 1, generation_best_fitness(&line->history[shown]));
    amc_draw_line(mark, amc_v2(mark.x, AREA.max.y), 1, amc_color_fade(MINT, 0.5));
    amc_draw_circle(mark, 5, MINT);
}
