/* The picture of the creature and its land. Draw hooks only read the game's state, and do not run
 * in a headless frame. */
#include "creature.h"

/* Draws a row of hills. `depth` is the share of the camera's movement that the row follows, so a
 * row with a greater depth looks further away. */
static void draw_hills(amc_bounds view, double depth, double height, amc_color color) {
    amc_vec2 points[64] = {[62] = {view.max.x, -1}, {view.min.x, -1}};
    for (int i = 0; i < 62; i++) {
        double x = view.min.x + (view.max.x - view.min.x) * i / 61, along = x - depth * view.min.x;
        points[i] = amc_v2(x, height + 0.45 * sin(0.7 * along) + 0.15 * sin(1.7 * along));
    }
    amc_draw_polygon(points, 64, color);
}

void draw_land(amc_manager self) {
    (void)self;
    amc_bounds view = amc_camera_view();
    amc_draw_gradient((amc_bounds){{view.min.x, -1}, view.max}, 0xFFF0D2FF, 0x8CCBF5FF);
    draw_hills(view, 0.85, 0.9, 0xB4DAC4FF);
    draw_hills(view, 0.55, -0.1, 0x8ECB98FF);
    amc_draw_rect((amc_bounds){{view.min.x, -1.3}, {view.max.x, -0.95}}, 0x56B05CFF);
    for (int i = 0; i < view.max.x - view.min.x + 2; i++) {
        double x = floor(view.min.x) + i;
        amc_draw_circle(amc_v2(x, -1.25), 0.22, 0x56B05CFF);
        amc_draw_circle(amc_v2(x + 0.5, -1.2), 0.3, 0x56B05CFF);
        amc_draw_circle(amc_v2(x + 0.3, -2.9 + 0.7 * sin(5 * x)), 0.1 + 0.04 * sin(x), 0x7C5533FF);
        if (fmod(x, 5) == 0)
            amc_draw_text(
                &(amc_text_desc){
                    .position = {x, -1.6}, .anchor = {0.5, 0}, .size = 0.4, .color = 0xF3DFC1FF},
                "%.0f", x);
    }
}

static void draw_bar(const char *label, double y, double value, double full, amc_color color) {
    amc_text_desc text = {.position = {24, y + 11}, .anchor = {0, 0.5}, .color = 0x22324AFF};
    amc_draw_text(&text, "%s", label);
    amc_draw_rounded_rect(amc_rect(110, y, 240, 22), 11, 0x22324A40);
    if (value > 0) amc_draw_rounded_rect(amc_rect(110, y, 240 * value / full, 22), 11, color);
    text.position.x = 364;
    amc_draw_text(&text, "%.1f", value);
}

static void draw_limb(amc_vec2 from, double angle, double length, double width, amc_color color) {
    amc_vec2 to = amc_vec2_add(from, amc_vec2_rotate(amc_v2(0, -length), angle));
    amc_draw_line(from, to, width, color);
    amc_draw_circle(to, width / 2, color);
}

void draw_creature(amc_control self) {
    const creature *life = amc_controlee_data(amc_control_owner(self));
    amc_vec2 at = amc_controlee_position(amc_control_owner(self));
    double swing = 0.55 * sin(2.5 * at.x), weakness = 1 - life->health / life->full_health;
    amc_color fur = amc_color_mix(0xF58A3CFF, 0xA9A4A0FF, weakness);
    amc_color shade = amc_color_mix(fur, 0x5A2410FF, 0.3), cream = 0xFFF3E0FF, ink = 0x33211AFF;
    double x = at.x, y = at.y + 0.1 - 0.25 * swing * swing;
    amc_vec2 head = {x + 0.95, y + 0.6 - 0.4 * fmin(weakness, 1)};

    for (int leg = 0; leg < 4; leg++) {
        draw_limb(amc_v2(x + (leg % 2 ? 0.5 : -0.55), y - 0.2), leg % 3 ? swing : -swing, 0.75,
                  0.28, leg < 2 ? shade : fur);
    }
    draw_limb(amc_v2(x - 0.7, y + 0.1), 4.2 + 0.4 * swing + weakness, 0.85, 0.34, shade);
    amc_draw_rounded_rect(amc_rect(x - 0.95, y - 0.5, 1.9, 1.05), 0.52, fur);
    draw_limb(amc_v2(head.x + 0.1, head.y), 3.1 + 0.1 * swing, 0.8, 0.26, shade);
    draw_limb(amc_v2(head.x - 0.1, head.y), 3.55 + 0.1 * swing, 0.8, 0.28, fur);
    amc_draw_circle(head, 0.55, fur);
    amc_draw_rounded_rect(amc_rect(head.x + 0.1, head.y - 0.42, 0.72, 0.42), 0.21, cream);
    amc_draw_circle(amc_v2(head.x + 0.76, head.y - 0.1), 0.1, ink);
    if (life->health > 0) {
        amc_draw_circle(amc_v2(head.x + 0.2, head.y + 0.15), 0.1, ink);
        amc_draw_circle(amc_v2(head.x + 0.23, head.y + 0.19), 0.035, AMC_WHITE);
    } else {
        amc_draw_text(&(amc_text_desc){.position = {head.x + 0.2, head.y + 0.2},
                                       .anchor = {0.5, 0.5},
                                       .size = 0.5,
                                       .color = ink},
                      "x");
    }

    amc_draw_on_screen(0);
    draw_bar("hunger", 24, life->hunger, life->full_hunger, AMC_ORANGE);
    draw_bar("health", 58, life->health, life->full_health, AMC_RED);
}
