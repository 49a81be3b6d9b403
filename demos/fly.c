/* amc-fly: an animated sprite that bounces around the screen. F turns fullscreen on and off, and
 * Escape quits. */
#include "paint/paint.h"

/* SPEED is in window units a second, along each axis. LARGEST_SIDE is in window units. */
static const double SPEED = 200, LARGEST_SIDE = 176;

static const amc_display_mode MODES[] = {{800, 600, 32}, {800, 600, 24}, {800, 600, 16},
                                         {640, 480, 32}, {640, 480, 24}, {640, 480, 16}};

static const amc_keyframe FLAP[] = {
    {.frame = 0, .seconds = 0.25}, {.frame = 1, .seconds = 0.15}, {.frame = 0, .seconds = 0.15},
    {.frame = 1, .seconds = 0.15}, {.frame = 2, .seconds = 0.2},  {.frame = 1, .seconds = 0.15},
};

static const char *image;
static bool fullscreen;

static void paint_wing(brush *on, amc_vec2 shoulder, double angle, double length, amc_color color) {
    for (int feather = 3; feather >= 0; feather--) {
        double turn = angle + 0.24 * feather * (angle > 0 ? 1 : -1);
        amc_vec2 reach = amc_vec2_rotate(amc_v2(length * (1 - 0.13 * feather), 0), turn);
        paint_stroke(on, shoulder, 0.17, amc_vec2_add(shoulder, reach), 0.075,
                     amc_color_mix(color, 0x16346EFF, 0.12 * feather));
    }
}

static void paint_bird(brush *on, int frame) {
    static const double angles[] = {1.8, 2.65, -2.05}, lengths[] = {0.86, 0.7, 0.8};
    paint_wing(on, amc_v2(0.18, 0.06), angles[frame] * 0.84, lengths[frame] * 0.9, 0x2454A6FF);
    for (int feather = -1; feather <= 1; feather++) {
        paint_stroke(on, amc_v2(-0.35, -0.1), 0.1, amc_v2(-0.86, -0.1 + 0.14 * feather), 0.065,
                     feather ? 0x2454A6FF : 0x2F6FD0FF);
    }
    paint_oval(on, amc_v2(0.04, -0.1), amc_v2(0.54, 0.35), 0.2, 0x3E8EF0FF);
    paint_stroke(on, amc_v2(0.7, 0.14), 0.09, amc_v2(0.95, 0.1), 0.012, 0xFFB627FF);
    paint_disc(on, amc_v2(0.47, 0.16), 0.29, 0x3E8EF0FF);
    paint_oval(on, amc_v2(0.23, -0.2), amc_v2(0.4, 0.19), 0.55, 0xFF9F5AFF);
    paint_oval(on, amc_v2(0.02, -0.33), amc_v2(0.27, 0.11), 0.1, 0xFFF1DCFF);
    paint_disc(on, amc_v2(0.55, 0.22), 0.09, AMC_WHITE);
    paint_disc(on, amc_v2(0.575, 0.22), 0.055, 0x14213DFF);
    paint_wing(on, amc_v2(0.03, 0), angles[frame], lengths[frame], 0x6DB3FFFF);
}

static void draw_cloud(amc_vec2 at, double size) {
    amc_draw_rounded_rect(amc_rect(at.x - 2 * size, at.y, 4 * size, size), size, AMC_WHITE);
    amc_draw_circle(amc_v2(at.x - 0.75 * size, at.y + 0.1 * size), 0.7 * size, AMC_WHITE);
    amc_draw_circle(amc_v2(at.x + 0.45 * size, at.y - 0.05 * size), size, AMC_WHITE);
}

static void draw_hills(amc_vec2 window, double height, double phase, amc_color color) {
    enum { STEPS = 64 };
    amc_vec2 points[STEPS + 3] = {[STEPS + 1] = window, {0, window.y}};
    for (int i = 0; i <= STEPS; i++) {
        double wave = 0.04 * sin(0.11 * i + phase) + 0.015 * sin(0.27 * i + 2 * phase);
        points[i] = amc_v2(window.x * i / STEPS, window.y * (1 - height - wave));
    }
    amc_draw_polygon(points, STEPS + 3, color);
}

static void draw_background(void *user) {
    (void)user;
    amc_vec2 window = amc_window_size();
    amc_draw_on_screen(-1);
    amc_draw_gradient(amc_rect(0, 0, window.x, window.y), 0x8CCBF5FF, 0xFFF0D2FF);
    amc_draw_circle(amc_v2(0.8 * window.x, 0.2 * window.y), 70, 0xFFF6C850);
    amc_draw_circle(amc_v2(0.8 * window.x, 0.2 * window.y), 48, 0xFFF3B0FF);
    for (int i = 0; i < 4; i++) {
        double drift = (6 + 3 * i) * amc_app_status().seconds + 290 * i + 220;
        draw_cloud(
            amc_v2(fmod(drift, window.x + 240) - 120, window.y * (0.14 + 0.13 * (i * 3 % 4))),
            22 + 5 * i);
    }
    draw_hills(window, 0.26, 1, 0xA9D3C0FF);
    draw_hills(window, 0.18, 3.6, 0x82C48CFF);
    draw_hills(window, 0.09, 5.5, 0x5AAD69FF);
}

/* Moves along one axis, and turns back at `margin` from either edge. */
static double bounce(double position, double *velocity, double dt, double margin, double extent) {
    double low = margin, high = fmax(extent - margin, low);
    position += *velocity * dt;
    if (position < low || position > high) {
        *velocity = position < low ? SPEED : -SPEED;
        position = 2 * (position < low ? low : high) - position;
    }
    return fmin(fmax(position, low), high);
}

static void fly(amc_control self, double dt) {
    amc_controlee bird = amc_control_owner(self);
    amc_vec2 *velocity = amc_control_data(self);
    amc_vec2 at = amc_controlee_position(bird), window = amc_window_size();
    amc_vec2 size = amc_sprite_describe(amc_sprite_of(bird)).size;
    at.x = bounce(at.x, &velocity->x, dt, size.x / 2, window.x);
    at.y = bounce(at.y, &velocity->y, dt, size.y / 2, window.y);
    amc_controlee_set_position(bird, at);
    amc_controlee_set_scale(bird, amc_v2(velocity->x < 0 ? -1 : 1, 1));
}

static void update(void *user, double dt) {
    (void)user, (void)dt;
    if (amc_input_pressed(AMC_KEY_ESCAPE)) amc_stop();
    if (amc_input_pressed(AMC_KEY_F)) amc_window_set_fullscreen(!amc_window_is_fullscreen());
}

static void initialize(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){.title = "Fly",
                                          .width = 800,
                                          .height = 600,
                                          .fullscreen = fullscreen,
                                          .modes = MODES,
                                          .mode_count = sizeof MODES / sizeof *MODES});
    if (image ? !amc_texture_load(&(amc_texture_desc){.id = "bird", .path = image})
              : !paint_sheet(&(sheet_desc){"bird", 176, 3, paint_bird, 0x16346EFF})) {
        amc_fail("amc-fly: there is no picture to fly");
        return;
    }
    amc_vec2 size = amc_texture_size("bird");
    size = amc_vec2_scale(size, fmin(LARGEST_SIDE / fmax(size.x, size.y), 1));

    amc_controlee bird = amc_controlee_add(amc_manager_add(&(amc_manager_desc){.id = "Sky"}),
                                           &(amc_controlee_desc){.position = {100, 100}});
    amc_sprite sprite = amc_sprite_add(
        bird, &(amc_sprite_desc){.texture = "bird", .size = size, .on_screen = true});
    if (!image)
        amc_sprite_play(
            sprite,
            &(amc_animation_desc){.keyframes = FLAP, .keyframe_count = sizeof FLAP / sizeof *FLAP});
    amc_control_add(bird,
                    &(amc_control_desc){.data = AMC_COPY(amc_vec2, SPEED, SPEED), .update = fly});
}

int main(int argc, char **argv) {
    static const amc_option options[] = {
        {"image", "a PNG, JPEG or BMP file to fly in place of the bird", "F", .text = &image},
        {"fullscreen", "at 800x600 or 640x480, if the display has either", .flag = &fullscreen},
        {0},
    };
    return amc_run(&(amc_app_desc){.summary = "An animated sprite bounces around the screen.",
                                   .initialize = initialize,
                                   .update = update,
                                   .draw = draw_background,
                                   .options = options,
                                   .argc = argc,
                                   .argv = argv});
}
