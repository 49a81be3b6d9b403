/* The meadow's sprite sheets. They all fit on one atlas page, so a picture is one draw call. */
#include "meadow.h"
#include "paint/paint.h"

typedef struct pose {
    /* These say how far the body is off the ground, how it tilts, and how far the legs stretch. */
    double lift, tilt, stretch;
    /* These say how far the head is lowered, and how far the ears are laid back. */
    double bow, ears;
    bool eyes_shut;
} pose;

static const pose POSES[RABBIT_FRAMES] = {
    [SIT] = {0, 0.25, 0, 0, 0.1},
    [BLINK] = {0, 0.25, 0, 0, 0.3, true},
    [CROUCH] = {0, 0, 0, 0.08, 0.25},
    [LEAP] = {0.24, 0.3, 1, 0.06, 0.7},
    [LAND] = {0.14, -0.3, 0.6, 0.16, 0.4},
    [NIBBLE] = {0, -0.15, 0, 0.34, 0.2, true},
    [CHEW] = {0, -0.1, 0, 0.27, 0.05},
    [DROOP] = {0, -0.05, 0.1, 0.22, 0.85},
    [DROOP_STEP] = {0.04, 0.05, 0.5, 0.2, 0.95},
    [DEAD] = {-0.06, 0, 1, 0.38, 0.9, true},
};

/* Paints a rabbit in white and greys, so that each sprite can tint it with its own fur colour. */
static void paint_rabbit(brush *on, int frame) {
    const amc_color fur = AMC_WHITE, shade = 0xDCD6DAFF, pink = 0xFFB3BEFF, ink = 0x33242AFF;
    pose p = POSES[frame];
    amc_vec2 body = {-0.14, -0.48 + p.lift};
    amc_vec2 head = {0.36 + 0.3 * p.bow, -0.14 + p.lift - p.bow};
    amc_vec2 hip = amc_vec2_add(body, amc_vec2_rotate(amc_v2(-0.2, -0.1), p.tilt));
    amc_vec2 far_ear = amc_vec2_rotate(amc_v2(0, 1), p.ears - 0.12);
    amc_vec2 near_ear = amc_vec2_rotate(amc_v2(0, 1), p.ears + 0.33);

    paint_oval(on, amc_vec2_add(head, amc_vec2_scale(far_ear, 0.52)), amc_v2(0.11, 0.33),
               p.ears - 0.12, shade);
    paint_disc(on, amc_vec2_add(body, amc_vec2_rotate(amc_v2(-0.54, 0.1), p.tilt)), 0.16, fur);
    paint_stroke(on, amc_v2(0.2, body.y), 0.1,
                 amc_v2(0.25 + 0.3 * p.stretch, -0.79 + p.lift * (1 + 1.5 * p.tilt)), 0.08, shade);
    paint_oval(on, body, amc_v2(0.48 + 0.05 * p.stretch, 0.37 - 0.06 * p.stretch), p.tilt, fur);
    paint_disc(on, hip, 0.22, 0xEFEBEDFF);
    paint_stroke(on, amc_v2(hip.x - 0.05, -0.78 + p.lift), 0.09,
                 amc_v2(hip.x + 0.24 - 0.7 * p.stretch, -0.8 + 0.6 * p.lift), 0.08, shade);
    amc_vec2 ear = amc_vec2_add(head, amc_vec2_scale(near_ear, 0.54));
    paint_oval(on, ear, amc_v2(0.13, 0.35), p.ears + 0.33, fur);
    paint_oval(on, ear, amc_v2(0.06, 0.23), p.ears + 0.33, pink);
    paint_oval(on, head, amc_v2(0.35, 0.3), -0.2 - p.bow, fur);
    paint_disc(on, amc_vec2_add(head, amc_v2(0.33, -0.06 - 0.2 * p.bow)), 0.055, 0xF27D8FFF);
    paint_haze(on, amc_vec2_add(head, amc_v2(-0.02, -0.12)), amc_v2(0.14, 0.1), 0xFF9DADB0);
    amc_vec2 eye = amc_vec2_add(head, amc_v2(0.11, 0.04));
    paint_oval(on, eye, p.eyes_shut ? amc_v2(0.08, 0.025) : amc_v2(0.06, 0.075), 0, ink);
    if (!p.eyes_shut) paint_disc(on, amc_vec2_add(eye, amc_v2(0.015, 0.03)), 0.022, fur);
}

/* Paints a mound of leaves, lit from the top left. */
static void paint_foliage(brush *on, amc_vec2 center, amc_vec2 radii, amc_color dark,
                          amc_color light) {
    for (int tier = 0; tier < 3; tier++) {
        double spread = 0.62 - 0.16 * tier;
        amc_color color = amc_color_mix(dark, light, tier / 2.0);
        amc_vec2 middle =
            amc_vec2_add(center, amc_v2(-0.06 * tier * radii.x, 0.15 * tier * radii.y));
        paint_oval(on, middle, amc_vec2_scale(radii, spread), 0, color);
        for (int lobe = 0; lobe < 8 - tier; lobe++) {
            double angle = 2 * AMC_PI * lobe / (8 - tier) + tier;
            amc_vec2 offset = {cos(angle) * radii.x * spread, sin(angle) * radii.y * spread * 0.9};
            paint_disc(on, amc_vec2_add(middle, offset), radii.y * (0.38 - 0.06 * tier), color);
        }
    }
}

static void paint_bush(brush *on, int berries) {
    static const amc_vec2 places[MOST_BERRIES] = {
        {0.1, -0.3}, {-0.42, -0.12}, {0.46, -0.02}, {-0.04, 0.18}};
    paint_foliage(on, amc_v2(0, -0.18), amc_v2(0.95, 0.72), 0x3B8A4AFF, 0x62B65EFF);
    for (int i = 0; i < berries; i++) {
        paint_disc(on, amc_vec2_add(places[i], amc_v2(0.01, -0.03)), 0.165, 0x8E1F38FF);
        paint_disc(on, places[i], 0.145, 0xF0405AFF);
        paint_disc(on, amc_vec2_add(places[i], amc_v2(-0.045, 0.05)), 0.045, 0xFFD3D8FF);
    }
}

static void paint_tree(brush *on, int frame) {
    paint_stroke(on, amc_v2(0, -0.84), 0.12, amc_v2(0, -0.2), 0.08, 0x7A5236FF);
    paint_foliage(on, amc_v2(0, 0.17), amc_v2(0.88, 0.8), frame ? 0x3F8443FF : 0x2C7348FF,
                  frame ? 0x79BB52FF : 0x52A85EFF);
}

static void paint_flower(brush *on, amc_color petals, amc_color heart) {
    paint_stroke(on, amc_v2(0, -0.85), 0.05, amc_v2(0.05, 0.2), 0.05, 0x4E9A48FF);
    paint_oval(on, amc_v2(0.26, -0.55), amc_v2(0.28, 0.1), 0.7, 0x4E9A48FF);
    for (int petal = 0; petal < 5; petal++) {
        amc_vec2 offset = amc_vec2_rotate(amc_v2(0, 0.3), 2 * AMC_PI * petal / 5);
        paint_disc(on, amc_vec2_add(amc_v2(0.05, 0.3), offset), 0.21, petals);
    }
    paint_disc(on, amc_v2(0.05, 0.3), 0.17, heart);
}

static void paint_decor(brush *on, int frame) {
    for (int blade = -1; frame <= TALL_TUFT && blade <= 1; blade++) {
        double height = (frame == TUFT ? 0 : 0.5) + (blade ? -0.1 : 0.25);
        paint_stroke(on, amc_v2(0.2 * blade, -0.75), 0.11, amc_v2(0.55 * blade, height), 0.03,
                     frame == TUFT ? 0xA9D97CFF : 0x69AE53FF);
    }
    if (frame == DAISY) paint_flower(on, AMC_WHITE, 0xFFC83CFF);
    if (frame == POPPY) paint_flower(on, 0xFFDD55FF, 0xE8892BFF);
    if (frame == BLUEBELL) paint_flower(on, 0xB79CF5FF, 0xFFF3C4FF);
    if (frame == PEBBLE) {
        paint_oval(on, amc_v2(0, -0.4), amc_v2(0.62, 0.4), 0, 0x8D9A96FF);
        paint_oval(on, amc_v2(-0.08, -0.3), amc_v2(0.48, 0.28), 0.1, 0xBCC6C0FF);
    }
    if (frame == LILY) {
        paint_oval(on, amc_v2(0, -0.1), amc_v2(0.92, 0.62), 0, 0x4FA866FF);
        paint_disc(on, amc_v2(0.1, 0.1), 0.3, 0xFFC2DAFF);
        paint_disc(on, amc_v2(0.1, 0.12), 0.12, 0xFFE680FF);
    }
    for (int side = -1; frame == HEART && side <= 1; side += 2)
        paint_stroke(on, amc_v2(0.4 * side, 0.35), 0.48, amc_v2(0, -0.7), 0.1, 0xFF5C85FF);
}

static void paint_soft_spot(brush *on, int frame) {
    (void)frame;
    paint_haze(on, amc_v2(0, 0), amc_v2(1, 1), AMC_WHITE);
}

bool paint_art(void) {
    return paint_sheet(&(sheet_desc){"rabbit", 96, RABBIT_FRAMES, paint_rabbit, 0x5E4A52FF}) &&
           paint_sheet(&(sheet_desc){"bush", 96, MOST_BERRIES + 1, paint_bush, 0x2A6638FF}) &&
           paint_sheet(&(sheet_desc){"tree", 192, 2, paint_tree, 0x1F5536FF}) &&
           paint_sheet(&(sheet_desc){"decor", 40, DECOR_FRAMES, paint_decor}) &&
           paint_sheet(&(sheet_desc){"spot", 64, 1, paint_soft_spot});
}
