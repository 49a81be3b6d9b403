/* Paints the three pictures behind each level. The far and the near one repeat from side to side.
 */
#include "art.h"

/* Returns a smooth height from -1 to 1, which repeats with the picture's width. */
static double rolling(const canvas *on, double x, int waves, double phase) {
    double angle = 2 * AMC_PI * x / on->width;
    return 0.7 * amc_sin(waves * angle + phase) +
           0.3 * amc_sin((2 * waves + 1) * angle + 3 * phase);
}

static void paint_ridge(const canvas *on, double height, double swing, int waves, amc_color color) {
    for (int column = 0; column < on->width; column++) {
        double top = height + swing * rolling(on, column - on->width / 2.0, waves, height);
        for (int row = 0; row < top && row < on->height; row++)
            dab(on, column, row, color, top - row);
    }
}

static void paint_cloud(const canvas *on, double x, double y, double size, amc_color color) {
    box(on, x - 2.2 * size, y, 4.4 * size, 0.9 * size, 0.44 * size, color);
    disc(on, x - 0.9 * size, y + 0.8 * size, 0.7 * size, color);
    disc(on, x + 0.2 * size, y + 1.05 * size, size, color);
    disc(on, x + 1.2 * size, y + 0.7 * size, 0.6 * size, color);
}

static void paint_mountain(const canvas *on, double x, double height, amc_color rock,
                           amc_color snow) {
    double unit = height / 20, line_y = 14 * unit;
    peak(on, x, 0, 34 * unit, height, rock);
    amc_vec2 cap[] = {{x, height},
                      {x - 5.1 * unit, line_y},
                      {x - 2.8 * unit, line_y + unit},
                      {x - unit, line_y - unit},
                      {x + 1.5 * unit, line_y + unit},
                      {x + 5.5 * unit, line_y - unit / 2}};
    polygon(on, cap, 6, 1, snow);
    amc_vec2 shade[] = {{x, height},
                        {x + 1.5 * unit, line_y + unit},
                        {x, 10 * unit},
                        {x + 5 * unit, 0},
                        {x + 17 * unit, 0}};
    polygon(on, shade, 5, 0.5, 0x40409026);
}

/* Paints stalagmites and stalactites, of which every third pair has grown together. */
static void paint_columns(const canvas *on, int count, uint64_t seed, amc_color color) {
    amc_rng rng = {seed};
    for (int i = 0; i < count; i++) {
        double x = on->width * (i + amc_rng_range(&rng, 0, 0.7)) / count;
        double reach = on->height * (i % 3 ? amc_rng_range(&rng, 0.25, 0.42) : 0.6);
        double radius = reach / 7;
        line(on, amc_v2(x, 0), radius, amc_v2(x, reach), radius / 6, color);
        x += i % 3 ? 40 : 0;
        line(on, amc_v2(x, on->height), radius, amc_v2(x, on->height - reach), radius / 9, color);
    }
}

/* Calls `paint` several times, a picture's width apart, so that what leaves by one side comes in by
 * the other. */
static void repeat(const canvas *on, theme look, void (*paint)(const canvas *on, theme look)) {
    canvas moved = *on;
    for (int turn = -1; turn <= 1; turn++) {
        moved.shift.x = turn * on->width;
        paint(&moved, look);
    }
}

void paint_sky(const canvas *on, theme look) {
    static const amc_color COLORS[THEME_COUNT][3] = {{0xFFF6DCFF, 0xB4E6FAFF, 0x62B8F2FF},
                                                     {0x6A3A6EFF, 0x27275AFF, 0x151433FF},
                                                     {0xFFC890FF, 0xC877A8FF, 0x2E2C6EFF}};
    for (int row = 0; row < on->height; row++) {
        double up = 2.4 * row / on->height - 0.4;
        amc_color color = mix(mix(COLORS[look][0], COLORS[look][1], up), COLORS[look][2], up - 1);
        for (int column = 0; column < on->width; column++) dab(on, column, row, color, 1);
    }
    amc_rng rng = {7};
    for (int i = 0; look != HILLS && i < 60; i++) {
        double x = amc_rng_range(&rng, -560, 560),
               y = amc_rng_range(&rng, look == CAVES ? 100 : 400, 640);
        star(on, amc_v2(x, y), i % 7 ? 2 : 5, 4, 0, look == CAVES ? 0x7CF0CF90 : 0xFFF6DCD0);
    }
    for (int ring = 0; look != CAVES && ring < 3; ring++)
        disc(on, 330, 500, 40 + 20 * ring, ring ? 0xFFF8D828 : 0xFFF8DCFF);
    if (look == PEAKS) disc(on, 318, 510, 9, 0xE0C8C060);
    if (look == PEAKS) disc(on, 343, 485, 6, 0xE0C8C060);
}

static void paint_far_shapes(const canvas *on, theme look) {
    static const amc_vec2 SUMMITS[] = {{-120, 330}, {330, 300}, {-380, 420}, {110, 450}};
    static const amc_vec2 CLOUDS[] = {{-400, 520}, {-90, 440}, {130, 560}, {400, 410}};
    for (int i = 0; i < 4; i++) {
        if (look == HILLS) paint_cloud(on, CLOUDS[i].x, CLOUDS[i].y, 30 - 4 * i, 0xFAFDFFFF);
        if (look == PEAKS) paint_cloud(on, CLOUDS[i].x, CLOUDS[i].y - 90, 24 - 3 * i, 0xEBA5B8FF);
    }
    for (int i = 0; i < 4; i++) {
        if (look == HILLS)
            paint_mountain(on, SUMMITS[i].x, SUMMITS[i].y * 0.85, 0xA5CDEAFF, 0xEEF8FFFF);
        if (look == PEAKS) paint_mountain(on, SUMMITS[i].x, SUMMITS[i].y, 0x9A7CB8FF, 0xFBD9DCFF);
    }
    if (look == CAVES) paint_columns(on, 9, 3, 0x33306AFF);
}

void paint_far(const canvas *on, theme look) {
    static const amc_color RIDGES[THEME_COUNT] = {0x9FD8C4FF, 0x33306AFF, 0x8670B0FF};
    repeat(on, look, paint_far_shapes);
    paint_ridge(on, 190, 30, 2, RIDGES[look]);
}

static void paint_near_shapes(const canvas *on, theme look) {
    amc_rng rng = {11};
    for (int i = 0; look != CAVES && i < 22; i++) {
        double x = amc_rng_range(&rng, -0.5, 0.5) * on->width, size = amc_rng_range(&rng, 14, 26);
        double y = 200 + 45 * rolling(on, x, 2, 200);
        amc_color color =
            look == HILLS ? mix(0x6CBE92FF, 0x8AD0A0FF, i % 2) : mix(0x5A5294FF, 0x6A5EA2FF, i % 2);
        if (look == HILLS) box(on, x - 2, y - 8, 4, 30, 0, 0x6AA888FF);
        if (look == HILLS) oval(on, x, y + size + 6, size * 0.85, size, color);
        for (int tier = 0; look == PEAKS && tier < 3; tier++)
            peak(on, x, y - 8 + tier * size * 0.8, size * (2 - 0.45 * tier), size * 1.7, color);
    }
    if (look == CAVES) paint_columns(on, 5, 8, 0x232150FF);
}

void paint_near(const canvas *on, theme look) {
    static const amc_color RIDGES[THEME_COUNT][2] = {
        {0x92D6A0FF, 0x74C48CFF}, {0x232150FF, 0x1D1B44FF}, {0x5A5294FF, 0x4C4784FF}};
    repeat(on, look, paint_near_shapes);
    paint_ridge(on, 200, 45, 2, RIDGES[look][0]);
    paint_ridge(on, 125, 28, 3, RIDGES[look][1]);
}
