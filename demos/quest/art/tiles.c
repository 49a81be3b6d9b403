/* Paints the first five rows of a theme's tileset: ground, slopes, planks, spikes and water. */
#include "art.h"

typedef struct palette {
    /* The cap is the grass, moss or snow on top of the soil. */
    amc_color ink, cap, light_cap, soil, stone, water, wood;
} palette;

static const palette PALETTES[THEME_COUNT] = {
    {0x45302EFF, 0x5FBF4AFF, 0xA4E666FF, 0xA8714BFF, 0xC48F62FF, 0x3FAEEBFF, 0xC98A4EFF},
    {0x1A1533FF, 0x2FA89FFF, 0x7CF0CFFF, 0x4C4178FF, 0x62569AFF, 0xFF7433FF, 0x9A6A58FF},
    {0x33305CFF, 0xDDE6FBFF, 0xFFFFFFFF, 0x70719FFF, 0x8C8FBCFF, 0x58C4E8FF, 0xB07A5AFF}};

/* The first 16 tiles have each mixture of these open sides. */
enum { TOP = 1, RIGHT = 2, BOTTOM = 4, LEFT = 8 };

/* Returns how far a point is inside a tile with those open sides, whose corners are round. */
static double depth_in_block(int open, double x, double y) {
    const double rounding = 9;
    double across = fmin(open & LEFT ? x : TILE, open & RIGHT ? TILE - x : TILE);
    double down = fmin(open & BOTTOM ? y : TILE, open & TOP ? TILE - y : TILE);
    if (across > rounding || down > rounding) return fmin(across, down);
    return rounding - amc_vec2_length(amc_v2(rounding - across, rounding - down));
}

/* The ground's surface runs from the height `left` to the height `right`, and may be above the
 * tile. Stones are scattered by `seed`. */
static void paint_ground(canvas on, const palette *colors, int open, double left, double right,
                         uint64_t seed) {
    double slope = (right - left) / TILE, steepness = sqrt(1 + slope * slope);
    canvas stones = {(uint8_t[4 * TILE * TILE]){0}, TILE, TILE, TILE};
    amc_rng rng = {seed};
    for (int i = 0; i < 3; i++) {
        double x = amc_rng_range(&rng, -16, 16), y = 8 + 16 * i, size = amc_rng_range(&rng, 1, 6.5);
        oval(&stones, x, y, size, size * 0.7, AMC_WHITE);
    }
    for (int row = 0; row < TILE; row++) {
        for (int column = 0; column < TILE; column++) {
            double x = column + 0.5, y = row + 0.5, under = left + slope * x - y;
            double inside = fmin(depth_in_block(open, x, y), under / steepness);
            double cap = 12 + 5 * fabs(amc_sin(x * AMC_PI / 16)) - under;
            double stone = stones.pixels[4 * ((TILE - 1 - row) * TILE + column) + 3] / 255.0;
            amc_color color = mix(colors->soil, colors->stone, stone);
            color = mix(color, colors->ink, 0.22 * fmin(fmax(7 - inside, cap + 5.5), 1));
            color = mix(color, colors->cap, cap + 0.5);
            color = mix(color, colors->light_cap, 7.5 - under);
            dab(&on, column, row, mix(color, colors->ink, 2.4 - inside), inside + 0.5);
        }
    }
}

static void paint_planks(canvas on, const palette *colors) {
    for (int side = -1; side <= 1; side += 2) peak(&on, side * 52, 33, 16, -11, colors->soil);
    box(&on, -70, 33, 140, 13, 4, colors->wood);
    on.shading = true;
    box(&on, -72, 41, 144, 6, 0, 0xFFF0C860);
    for (int x = -48; x <= 48; x += 24) box(&on, x - 0.7, 33, 1.4, 14, 0, 0x00000048);
    outline(&on, colors->ink);
}

static void paint_spikes(canvas on, const palette *colors) {
    for (int x = -15; x <= 15; x += 15) {
        peak(&on, x, 0, 12, 24, 0xF4F1FAFF);
        polygon(&on, (amc_vec2[]){{x + 1, 0}, {x + 7, 0}, {x + 0.5, 24}}, 3, 0, 0xB3AECBFF);
    }
    on.shading = true;
    box(&on, -24, 17, 48, 12, 0, 0xF0484EFF);
    outline(&on, colors->ink);
}

static void paint_water(canvas on, const palette *colors, double level, double phase) {
    amc_color light = mix(colors->water, 0xFFFFD8FF, 0.35), foam = mix(light, AMC_WHITE, 0.7);
    for (int row = 0; row < TILE; row++) {
        for (int column = 0; column < TILE; column++) {
            double angle = (column + 0.5) * 2 * AMC_PI / TILE;
            double under = level + 2.5 * amc_sin(angle + phase) - row;
            amc_color color = mix(colors->water, light, 13 + 3 * amc_sin(angle - phase) - under);
            dab(&on, column, row, mix(color, foam, 4 - under), under);
        }
    }
}

static void paint_back_wall(canvas on, const palette *colors) {
    box(&on, -30, -6, 60, 60, 0, mix(colors->soil, colors->ink, 0.62));
    oval(&on, -10, 33, 8, 5, mix(colors->soil, colors->ink, 0.52));
    oval(&on, 12, 11, 6, 4, mix(colors->soil, colors->ink, 0.52));
}

/* Roots, stalactites or icicles hang under the ground. */
static void paint_hanging(canvas on, const palette *colors, theme look) {
    amc_color color = look == PEAKS ? 0xC6ECFAFF : colors->stone;
    for (int i = 0; i < 3; i++)
        peak(&on, 13 * i - 13, TILE, look == HILLS ? 3 : 10, -12 - 11 * ((i + 1) % 3), color);
    outline(&on, colors->ink);
}

static void paint_signpost(canvas on, const palette *colors) {
    box(&on, -3, -4, 6, 46, 2, mix(colors->wood, colors->ink, 0.3));
    polygon(&on, (amc_vec2[]){{-17, 22}, {10, 22}, {19, 30}, {10, 38}, {-17, 38}}, 5, 1.5,
            colors->wood);
    line(&on, amc_v2(-11, 30), 1.5, amc_v2(6, 30), 1.5, 0xFFF3DEFF);
    polygon(&on, (amc_vec2[]){{5, 25.5}, {11, 30}, {5, 34.5}}, 3, 0.5, 0xFFF3DEFF);
    outline(&on, colors->ink);
}

static canvas tile(const canvas *sheet, int id, int columns) {
    return part_of(sheet, id % 8 * TILE, id / 8 * TILE, columns * TILE, TILE);
}

void paint_tiles(const canvas *sheet, theme look) {
    /* These are the heights of six slopes, two more plain blocks, and what lies under slopes. */
    static const double SURFACES[12][2] = {{0, 1}, {1, 0}, {0, 0.5}, {0.5, 1}, {1, 0.5}, {0.5, 0},
                                           {3, 3}, {3, 3}, {1, 2},   {2, 1},   {1, 1.5}, {1.5, 1}};
    const palette *colors = &PALETTES[look];
    for (int open = 0; open < 16; open++) {
        double surface = open & TOP ? TILE : 3 * TILE;
        paint_ground(tile(sheet, open, 1), colors, open, surface, surface, (uint64_t)open);
    }
    for (int i = 0; i < 12; i++)
        paint_ground(tile(sheet, 16 + i, 1), colors, 0, SURFACES[i][0] * TILE,
                     SURFACES[i][1] * TILE, 16 + (uint64_t)i);
    paint_planks(tile(sheet, 28, 3), colors);
    paint_spikes(tile(sheet, 31, 1), colors);
    for (int i = 0; i < 4; i++) paint_water(tile(sheet, 32 + i, 1), colors, 34, i * AMC_PI / 2);
    paint_water(tile(sheet, 36, 1), colors, 2 * TILE, 0);
    paint_back_wall(tile(sheet, 37, 1), colors);
    paint_hanging(tile(sheet, 38, 1), colors, look);
    paint_signpost(tile(sheet, 39, 1), colors);
}
