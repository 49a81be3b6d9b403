/* Paints things.png, which has the fox, its enemies and what it collects, and lift.png. */
#include "art.h"

static const amc_color INK = 0x3A2233FF, FUR = 0xF98A35FF, DARK_FUR = 0xDB6526FF;
static const amc_color CREAM = 0xFFF3DEFF, SOCK = 0x5C3540FF, SCARF = 0x27B8B0FF;
static const amc_color GOLD = 0xFFCB3AFF, DARK_GOLD = 0xE8961EFF, PALE_GOLD = 0xFFF2A8FF;

typedef enum eyes { OPEN, SHUT, CROSSED } eyes;

typedef struct pose {
    /* The body rises by `bob` and the head goes forward by `lean`, in pixels. */
    double bob, lean;
    /* These are the near and the far foot, the near hand, and the tip of the tail. */
    amc_vec2 near, far, hand, tail;
    eyes look;
} pose;

static void paint_eye(const canvas *on, double x, double y, eyes look) {
    if (look == OPEN) {
        oval(on, x, y, 2.2, 3.3, INK);
        disc(on, x + 0.6, y + 1.3, 1, AMC_WHITE);
        return;
    }
    double top = look == SHUT ? 0 : 2.2, bend = look == SHUT ? 0 : 2.2;
    line(on, amc_v2(x - 2.2, y - 1.5), 0.9, amc_v2(x + bend, y + 0.6 + top), 0.9, INK);
    line(on, amc_v2(x + 2.2, y - 1.5), 0.9, amc_v2(x - bend, y + 0.6 + top), 0.9, INK);
}

static void paint_fox_head(canvas on, eyes look) {
    polygon(&on, (amc_vec2[]){{4, 9}, {13, 6}, {11, 21}}, 3, 1.5, DARK_FUR);
    polygon(&on, (amc_vec2[]){{-12, 5}, {-2, 10}, {-10, 22}}, 3, 1.5, FUR);
    on.shading = true;
    box(&on, -16, 18, 32, 9, 0, SOCK);
    on.shading = false;
    polygon(&on, (amc_vec2[]){{-9.5, 9}, {-5, 11}, {-9, 16.5}}, 3, 0.4, CREAM);
    oval(&on, 0, 0, 15, 12.5, FUR);
    polygon(&on, (amc_vec2[]){{-17, -5}, {-6, -2.5}, {12, -3}, {8, -10.5}, {-6, -11}}, 5, 1.2,
            CREAM);
    line(&on, amc_v2(7, -6), 5.5, amc_v2(16, -4), 3.2, CREAM);
    disc(&on, 18, -2.5, 2.3, INK);
    oval(&on, -4, -5, 3, 1.9, 0xFF8F8F90);
    line(&on, amc_v2(8, -7), 0.6, amc_v2(12, -7.6), 0.6, 0x3A2233C0);
    paint_eye(&on, 1, 1.5, look);
    paint_eye(&on, 10, 2, look);
}

static void paint_fox(canvas on, pose at) {
    amc_vec2 hip = {0, 14 + at.bob}, neck = {at.lean, 27 + at.bob};
    amc_vec2 bulge = amc_vec2_lerp(amc_v2(-8, hip.y - 3), at.tail, 0.55);
    line(&on, amc_v2(-4, hip.y), 3, bulge, 7.5, FUR);
    line(&on, bulge, 7.5, at.tail, 2, FUR);
    on.shading = true;
    disc(&on, at.tail.x, at.tail.y, 8.5, CREAM);
    on.shading = false;
    line(&on, hip, 4, at.far, 3, 0x472A35FF);
    oval(&on, at.far.x + 1.5, at.far.y - 0.5, 4.4, 2.8, 0x472A35FF);
    line(&on, hip, 4, at.near, 3, SOCK);
    oval(&on, at.near.x + 1.5, at.near.y - 0.5, 4.4, 2.8, SOCK);
    line(&on, amc_v2(0, hip.y + 3), 8.5, neck, 6.5, FUR);
    oval(&on, 3.5 + at.lean / 3, hip.y + 5, 4.6, 7, CREAM);
    amc_vec2 end = {neck.x - 13 - at.lean * 1.5, neck.y - 6 + at.lean + at.bob};
    line(&on, neck, 2.5, end, 3.2, 0x1B8F94FF);
    oval(&on, neck.x, neck.y - 0.5, 10, 4.2, SCARF);
    on.shift = amc_v2(1 + at.lean, 40 + at.bob);
    paint_fox_head(on, at.look);
    on.shift = amc_v2(0, 0);
    line(&on, amc_v2(neck.x / 2 - 2, neck.y - 5), 2.8, at.hand, 2.5, DARK_FUR);
    disc(&on, at.hand.x, at.hand.y, 2.8, SOCK);
}

static pose running(double phase) {
    double swing = amc_sin(phase), lift = amc_cos(phase);
    return (pose){2.5 * fabs(swing),
                  3.5,
                  {10 * swing, 5.5 + fmax(6 * lift, 0) + fabs(2 * swing)},
                  {-10 * swing, 5.5 + fmax(-6 * lift, 0) + fabs(2 * swing)},
                  {-7 * swing, 18},
                  {-30, 21 + 4 * lift}};
}

/* These are four frames of standing, and then rising, falling, hurt and cheering. */
static const pose POSES[] = {{0, 0, {-4, 5}, {4, 5}, {-3, 15}, {-24, 29}},
                             {-0.7, 0, {-4, 5}, {4, 5}, {-3, 14}, {-26, 26}},
                             {-1.2, 0, {-4, 5}, {4, 5}, {-3, 14}, {-28, 22}},
                             {-0.7, 0, {-4, 5}, {4, 5}, {-3, 14}, {-26, 26}, SHUT},
                             {3, 2, {-7, 6}, {8, 13}, {-10, 20}, {-26, 9}},
                             {2, 0, {6, 6}, {-6, 9}, {-13, 27}, {-23, 37}},
                             {2, -3, {9, 10}, {3, 6}, {-14, 25}, {-28, 14}, CROSSED},
                             {2, -1, {-6, 5}, {7, 8}, {-15, 31}, {-27, 20}, SHUT}};

static void paint_beetle(canvas on, double phase, bool angry) {
    for (int leg = 0; leg < 3; leg++) {
        double x = -14 + 10 * leg, step = amc_sin(phase + leg * 2.1);
        amc_vec2 foot = {x + 4 * step, 4 + fmax(2.5 * amc_cos(phase + leg * 2.1), 0)};
        line(&on, amc_v2(x, 12), 2, foot, 2.4, 0x4B3A66FF);
    }
    on.shift.y = 0.8 * amc_sin(2 * phase);
    oval(&on, -4, 22, 19, 15, angry ? 0xF0484EFF : 0x9A5FE0FF);
    on.shading = true;
    oval(&on, -4, 8, 24, 7, 0x30104050);
    disc(&on, -14, 24, 3.6, 0xFFFFFF80);
    disc(&on, -3, 30, 4, 0xFFFFFF80);
    disc(&on, -2, 19, 2.8, 0xFFFFFF80);
    on.shading = false;
    line(&on, amc_v2(22, 20), 3.5, amc_v2(28, 27), 2.2, CREAM);
    line(&on, amc_v2(28, 27), 2.2, amc_v2(27, 35), 0.8, CREAM);
    oval(&on, 15, 17, 10.5, 9.5, 0x55427AFF);
    disc(&on, 17, 19, 4.8, angry ? PALE_GOLD : AMC_WHITE);
    disc(&on, 18.5, 18.7, 2.3, INK);
    line(&on, amc_v2(12, 25), 1.3, amc_v2(21.5, angry ? 21 : 24), 1.3, INK);
}

/* The wings go from -1, which is down, to 1. */
static void paint_bat(canvas on, double wings, bool awake) {
    on.shift.y = 22 - (awake ? 2 * wings : 0);
    for (int side = -1; side <= 1; side += 2) {
        double span = side * (awake ? 1 : 0.45), tip = awake ? 14 * wings : -12;
        amc_vec2 wing[] = {{side * 6, 5},
                           {span * 19, 9 + tip / 2},
                           {span * 31, tip},
                           {span * 22, tip / 2 - 2},
                           {span * 19, tip / 2 - 8},
                           {span * 13, -4},
                           {side * 6, -8}};
        polygon(&on, wing, 7, 1.2, 0xC2548FFF);
        peak(&on, side * 6.5, 8, 8, 11, 0x8A5CC4FF);
    }
    disc(&on, 0, 0, 12, 0x8A5CC4FF);
    oval(&on, 0, -6.5, 7, 4.5, 0xB893E6FF);
    for (int side = -1; side <= 1; side += 2) {
        if (awake) disc(&on, side * 4.8, 2, 3.8, PALE_GOLD);
        if (awake)
            disc(&on, side * 4.4, 1.5, 1.8, INK);
        else
            paint_eye(&on, side * 4.8, 2, SHUT);
        peak(&on, side * 2.6, -4.5, 0.8, -2.2, AMC_WHITE);
    }
}

static void paint_spring(canvas on, double height) {
    line(&on, amc_v2(0, 6), 7, amc_v2(0, height), 5, CREAM);
    oval(&on, 0, height + 6, 24 - height / 5, 6 + height / 4, 0xF04E5EFF);
    on.shading = true;
    for (int i = -1; i <= 1; i++) oval(&on, 12 * i, height + 10 - 3 * i * i, 4, 3, CREAM);
}

static void paint_coin(canvas on, double turn) {
    double width = fmax(13 * fabs(amc_cos(turn)), 1.5), edge = 2 * amc_sin(turn);
    oval(&on, -edge, 24, width + 0.5, 13, DARK_GOLD);
    oval(&on, edge / 2, 24, width, 13, GOLD);
    oval(&on, edge / 2, 24, width * 0.68, 9, DARK_GOLD);
    oval(&on, edge / 2 + width * 0.07, 23.3, width * 0.6, 8.1, 0xFFDB5EFF);
    oval(&on, edge / 2, 24, width * 0.16, 5, PALE_GOLD);
}

static void paint_gem(canvas on, bool glint) {
    polygon(&on, (amc_vec2[]){{-17, 29}, {-9, 39}, {9, 39}, {17, 29}, {0, 8}}, 5, 1, 0xF0459AFF);
    polygon(&on, (amc_vec2[]){{-17, 29}, {-9, 39}, {9, 39}, {17, 29}}, 4, 0, 0xFF8CC6FF);
    polygon(&on, (amc_vec2[]){{-7, 29}, {0, 39}, {7, 29}}, 3, 0, 0xFFD6ECFF);
    polygon(&on, (amc_vec2[]){{7, 29}, {17, 29}, {0, 8}}, 3, 0, 0xC22A7CFF);
    if (glint) star(&on, amc_v2(-7, 33), 8, 4, 0, AMC_WHITE);
}

static void paint_flag(canvas on, double phase, bool raised) {
    for (int i = 0; i < 26; i++) {
        double wave = raised ? amc_sin(i / 4.5 - phase) * i / 9 : -0.6 * i;
        double x = raised ? 3 + i : 3 + i * 0.6, y = (raised ? 52 : 30) + wave, half = 9 - i / 3.0;
        line(&on, amc_v2(x, y - half), 1, amc_v2(x, y + half), 1, raised ? SCARF : 0xB3AEC2FF);
    }
    line(&on, amc_v2(0, 4), 2, amc_v2(0, 63), 2, CREAM);
    disc(&on, 0, 66, 3.6, GOLD);
    box(&on, -9, 0, 18, 7, 3, 0x8E8AA3FF);
}

static void paint_goal(canvas on, double angle) {
    star(&on, amc_v2(0, 34), 29, 5, angle, DARK_GOLD);
    star(&on, amc_v2(-0.5, 35.5), 26.5, 5, angle, GOLD);
    star(&on, amc_v2(-0.5, 35.5), 18, 5, angle, 0xFFE27AFF);
    for (int side = -1; side <= 1; side += 2) {
        paint_eye(&on, side * 5.5, 37, OPEN);
        oval(&on, side * 10, 31.5, 3, 2, 0xFF8F6FB0);
        line(&on, amc_v2(side * 2.5, 31), 0.8, amc_v2(0, 29.5), 0.8, INK);
    }
}

static void paint_heart(canvas on) {
    for (int side = -1; side <= 1; side += 2)
        line(&on, amc_v2(side * 8, 42), 10, amc_v2(0, 23), 2.5, 0xF5486AFF);
    oval(&on, -10, 45, 3.6, 3, 0xFFFFFFB0);
}

/* quest.h and things.tsx know the frames by these numbers. */
static void paint_frame(canvas on, int frame) {
    if (frame < 8)
        paint_fox(on, POSES[frame]);
    else if (frame < 14)
        paint_fox(on, running(frame * AMC_PI / 3));
    else if (frame == 14)
        paint_heart(on);
    else if (frame == 15)
        star(&on, amc_v2(0, 36), 28, 4, 0, AMC_WHITE);
    else if (frame < 24)
        paint_beetle(on, frame * AMC_PI / 2, frame >= 20);
    else if (frame < 26)
        paint_bat(on, 0, false);
    else if (frame < 30)
        paint_bat(on, amc_sin(frame * AMC_PI / 2), true);
    else if (frame < 32)
        paint_spring(on, frame == 30 ? 14 : 28);
    else if (frame < 38)
        paint_coin(on, (frame - 32) * AMC_PI / 6);
    else if (frame < 40)
        paint_gem(on, frame == 39);
    else if (frame < 45)
        paint_flag(on, frame * AMC_PI / 2, frame > 40);
    else
        paint_goal(on, (frame - 46) * 0.12);
    if (frame == 25) disc(&on, 4.8, 24, 2.6, PALE_GOLD);
    if (frame != 15) outline(&on, INK);
}

void paint_things(const canvas *sheet) {
    int size = sheet->width / 8;
    for (int frame = 0; frame < 48; frame++)
        paint_frame(part_of(sheet, frame % 8 * size, frame / 8 * size, size, size), frame);
}

void paint_lift(const canvas *on) {
    for (int side = -1; side <= 1; side += 2) {
        peak(on, side * 40, 12, 12, -8, 0x8FF3F0FF);
        box(on, side * 40 - 11, 11, 22, 10, 3, 0x6C6688FF);
    }
    box(on, -70, 17, 140, 17, 6, 0xB97844FF);
    box(on, -70, 26, 140, 8, 4, 0xE8B070FF);
    for (int side = -1; side <= 1; side += 2) {
        box(on, side * 60 - 6, 16, 12, 18, 3, GOLD);
        disc(on, side * 60, 25, 2.2, DARK_GOLD);
    }
    outline(on, INK);
}
