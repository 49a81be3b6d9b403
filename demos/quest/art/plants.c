/* Paints the rest of a theme's tileset, which is only for show: a row of small plants and stones,
 * and two large ones of four tiles by four. */
#include "art.h"

static const amc_color INKS[THEME_COUNT] = {0x2F5A3CFF, 0x1A1533FF, 0x33305CFF};
static const amc_color LEAVES[THEME_COUNT] = {0x4DAE52FF, 0x2A8F96FF, 0x3E8583FF};
static const amc_color SNOW = 0xF4F7FFFF;

static void paint_tuft(const canvas *on, amc_color color) {
    for (int i = -2; i <= 2; i++)
        line(on, amc_v2(3 * i, 0), 2, amc_v2(6 * i + 1, 17 - 1.8 * i * i), 0.6, color);
}

static void paint_flower(const canvas *on, double x, double height, amc_color color) {
    line(on, amc_v2(x - 2, 0), 1.2, amc_v2(x, height), 1.2, LEAVES[HILLS]);
    for (int i = 0; i < 5; i++) {
        amc_vec2 petal = amc_vec2_rotate(amc_v2(0, 4.2), i * 2 * AMC_PI / 5);
        disc(on, x + petal.x, height + petal.y, 3.2, color);
    }
    disc(on, x, height, 2.5, 0xFFCB3AFF);
}

static void paint_crystal(const canvas *on, double x, double height, double tilt, amc_color color) {
    amc_vec2 corners[] = {{0, -0.2},     {0, 1},        {0.17, 0.76}, {0.12, -0.2},
                          {-0.12, -0.2}, {-0.17, 0.76}, {0, 1}};
    for (int i = 0; i < 7; i++)
        corners[i] =
            amc_vec2_add(amc_v2(x, 0), amc_vec2_rotate(amc_vec2_scale(corners[i], height), tilt));
    polygon(on, corners + 1, 5, 0.5, mix(color, AMC_WHITE, 0.45));
    polygon(on, corners, 4, 0, color);
}

static void paint_crystals(const canvas *on, double height, amc_color color) {
    paint_crystal(on, -0.1 * height, 0.68 * height, 0.45, mix(color, INKS[CAVES], 0.2));
    paint_crystal(on, 0.12 * height, 0.55 * height, -0.55, mix(color, INKS[CAVES], 0.2));
    paint_crystal(on, 0, height, -0.06, color);
}

static void paint_toadstool(const canvas *on, double x, double height, amc_color color) {
    amc_vec2 top = {x + height / 12, height * 0.72};
    line(on, amc_v2(x, 0), height / 9, top, height / 13, 0xCFC4EAFF);
    oval(on, top.x, top.y - height / 16, height * 0.38, height * 0.1, mix(color, INKS[CAVES], 0.5));
    oval(on, top.x, top.y + height / 14, height * 0.3, height * 0.19, color);
    oval(on, top.x, top.y + height / 50, height * 0.42, height * 0.11, color);
    for (int i = -1; i <= 1; i++)
        oval(on, top.x + i * height * 0.21, top.y + height * (0.16 - 0.1 * i * i), height / 16,
             height / 24, 0xFFFFFFC0);
}

static void paint_rock(canvas on, theme look) {
    oval(&on, -3, 3, 15, 14, look == CAVES ? 0x62569AFF : 0xA5A6BAFF);
    oval(&on, 12, 1, 8, 8, look == CAVES ? 0x4C4178FF : 0x8889A3FF);
    on.shading = true;
    oval(&on, -6, 16, 13, 7, look == PEAKS ? SNOW : 0xFFFFFF50);
}

/* Paints a round mass of leaves, which is lit from the upper left. */
static void paint_foliage(const canvas *on, amc_vec2 center, amc_vec2 radii, amc_color color,
                          amc_color light) {
    for (int layer = 0; layer < 3; layer++) {
        double scale = 1 - 0.24 * layer;
        double x = center.x - layer * radii.x * 0.08, y = center.y + layer * radii.y * 0.17;
        amc_color shade = mix(color, light, layer / 2.0);
        oval(on, x, y, radii.x * scale * 0.75, radii.y * scale * 0.75, shade);
        for (int i = 0; i < 10; i++) {
            amc_vec2 way = amc_vec2_rotate(amc_v2(0.7 * scale, 0), i * AMC_PI / 5 + layer);
            disc(on, x + way.x * radii.x, y + way.y * radii.y, radii.x * scale * 0.29, shade);
        }
    }
}

static void paint_tree(const canvas *on, double height, amc_color color, amc_color light) {
    line(on, amc_v2(0, -4), 13, amc_v2(3, height / 2), 7, 0x8A5A3CFF);
    line(on, amc_v2(2, height / 5), 5, amc_v2(30, height / 2), 3, 0x8A5A3CFF);
    line(on, amc_v2(-6, 0), 3, amc_v2(-1, height / 2), 2, 0xA8744EFF);
    paint_foliage(on, amc_v2(0, height * 0.63), amc_v2(height * 0.44, height * 0.33), color, light);
}

static void paint_pine(const canvas *on, double x, double height) {
    box(on, x - 6, -2, 12, height / 4, 0, 0x6E4A44FF);
    for (int tier = 0; tier < 4; tier++) {
        double y = height * (0.13 + 0.18 * tier), width = height * (0.62 - 0.12 * tier);
        peak(on, x, y, width, height * 0.32, mix(LEAVES[PEAKS], INKS[PEAKS], 0.3 - 0.1 * tier));
        peak(on, x, y + height * 0.11, width * 0.68, height * 0.21, SNOW);
        for (int i = -1; i <= 1; i++)
            oval(on, x + i * width * 0.22, y + height * 0.11, width * 0.125, height / 36, SNOW);
    }
}

static void paint_snowman(const canvas *on, double x) {
    line(on, amc_v2(x - 30, 44), 1.4, amc_v2(x, 24), 1.8, 0x6E4A44FF);
    disc(on, x, 16, 21, 0xDDE6FBFF);
    disc(on, x - 2, 19, 18, SNOW);
    disc(on, x, 47, 14, SNOW);
    oval(on, x, 35, 14, 3.5, 0xF04E5EFF);
    line(on, amc_v2(x - 3, 46), 2.4, amc_v2(x - 19, 44), 0.7, 0xF98A35FF);
    for (int i = 0; i < 2; i++) disc(on, x - 7 + 9 * i, 51, 1.8, INKS[PEAKS]);
    for (int i = 0; i < 2; i++) disc(on, x - 4, 14 + 10 * i, 2, INKS[PEAKS]);
}

static void paint_small(const canvas *on, theme look, int kind) {
    static const amc_color BRIGHT[] = {0xFF8CC6FF, 0x6FD8FFFF, 0xB99AFFFF};
    amc_color bright = BRIGHT[kind % 3];
    if (kind == 0)
        paint_tuft(on, look == PEAKS ? 0xC9B08AFF : mix(LEAVES[look], 0xC8FF9AFF, 0.3));
    else if (kind == 1)
        paint_rock(*on, look);
    else if (kind == 2 && look == PEAKS)
        paint_pine(on, 0, 44);
    else if (kind == 2)
        paint_toadstool(on, 0, 26, look == HILLS ? 0xE0A060FF : 0x6FD8FFFF);
    else if (look != HILLS)
        paint_crystals(on, 10 + 5 * kind, look == PEAKS ? 0x8FD8F5FF : bright);
    else
        for (int i = 0; i < 2; i++)
            paint_flower(on, 17 * i - 8, 22 - 9 * i, i ? AMC_WHITE : bright);
}

static void paint_large(const canvas *on, theme look, bool second) {
    if (look == HILLS && second)
        paint_tree(on, 160, 0xE87FA8FF, 0xFFD0E0FF);
    else if (look == HILLS)
        paint_tree(on, 190, 0x3C9A4EFF, 0x8BD85EFF);
    else if (look == CAVES && second)
        paint_crystals(on, 130, 0x9A78F0FF);
    else if (look == CAVES)
        paint_toadstool(on, -8, 170, 0x3FA9E0FF);
    else
        paint_pine(on, second ? 30 : 0, second ? 135 : 188);
    if (look == CAVES && !second) paint_toadstool(on, 45, 70, 0xE86FB4FF);
    if (look == PEAKS && second) paint_snowman(on, -45);
}

void paint_plants(const canvas *sheet, theme look) {
    for (int kind = 0; kind < 6; kind++) {
        canvas on = part_of(sheet, kind * TILE, 5 * TILE, TILE, TILE);
        paint_small(&on, look, kind);
        outline(&on, INKS[look]);
    }
    canvas bush = part_of(sheet, 6 * TILE, 5 * TILE, 2 * TILE, TILE);
    paint_foliage(&bush, amc_v2(0, 8), amc_v2(44, 31), LEAVES[look],
                  look == PEAKS ? SNOW : mix(LEAVES[look], 0xC8FF9AFF, 0.5));
    outline(&bush, INKS[look]);
    for (int i = 0; i < 2; i++) {
        canvas on = part_of(sheet, 4 * i * TILE, 6 * TILE, 4 * TILE, 4 * TILE);
        paint_large(&on, look, i == 1);
        outline(&on, INKS[look]);
    }
}
