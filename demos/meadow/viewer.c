/* The viewer: the camera, the keys and the panels. It runs even while the game is paused, and only
 * reads the rabbits' state. */
#include "meadow.h"

static const amc_color PANEL = 0x17281FEC, FAINT = 0xB9D3BEFF, LINE = 0xA6F59AFF;
static const double CLOSE_ZOOM = 80, MARGIN = 14;

static amc_controlee followed;

static void show_everything(void) {
    amc_vec2 c = world.corner;
    followed.id = 0;
    amc_camera_fit((amc_bounds){{-c.x - 1.5, -c.y - 0.8}, {c.x + 1.5, c.y + 1.8}});
}

/* Follows the rabbit at `point`, or shows the whole field if there is none. A rabbit is drawn above
 * its physics body, so the search is made a little below the point. */
static void follow_what_is_at(amc_vec2 point) {
    amc_hit hit = amc_query_pick(amc_v2(point.x, point.y - 0.35), 0.4 + 6 / amc_camera_zoom(),
                                 &(amc_query_filter){.categories = CREATURE});
    if (!hit.body.id) {
        show_everything();
        return;
    }
    if (!followed.id) amc_camera_set_zoom(fmax(amc_camera_zoom(), CLOSE_ZOOM));
    followed = hit.controlee;
    amc_camera_follow(followed, 0.25);
}

/* Zooms the camera. Unless it is following a rabbit, the point under the mouse stays in place. */
static void zoom_by(double factor) {
    amc_vec2 before = amc_screen_to_world(amc_input_mouse());
    amc_camera_set_zoom(fmin(fmax(amc_camera_zoom() * factor, 1), 160));
    amc_vec2 drift = amc_vec2_sub(before, amc_screen_to_world(amc_input_mouse()));
    if (!followed.id) amc_camera_set_position(amc_vec2_add(amc_camera_position(), drift));
}

static void update(amc_manager self, double dt) {
    (void)self, (void)dt;
    if (amc_input_pressed(AMC_MOUSE_LEFT))
        follow_what_is_at(amc_screen_to_world(amc_input_mouse()));
    if (amc_input_pressed(AMC_KEY_ESCAPE) || (followed.id && !amc_controlee_is_alive(followed)))
        show_everything();
    if (amc_input_wheel().y != 0) zoom_by(pow(1.2, amc_input_wheel().y));
    if (amc_input_pressed(AMC_KEY_SPACE)) amc_set_paused(!amc_is_paused());
    if (amc_input_pressed(AMC_KEY_TAB)) amc_set_time_scale(amc_time_scale() > 1 ? 1 : 8);
}

static void draw_plot(amc_bounds box) {
    int count = world.second < CENSUS_SECONDS ? world.second + 1 : CENSUS_SECONDS, highest = 1;
    for (int i = 0; i < count; i++) highest = world.census[i] > highest ? world.census[i] : highest;

    amc_vec2 points[CENSUS_SECONDS + 2] = {0}, size = amc_vec2_sub(box.max, box.min);
    for (int i = 0; i < count; i++) {
        int population = world.census[(world.second + 1 - count + i) % CENSUS_SECONDS];
        points[i] = amc_v2(box.min.x + size.x * i / fmax(count - 1, 30),
                           box.max.y - 0.9 * size.y * population / highest);
    }
    points[count] = amc_v2(points[count - 1].x, box.max.y);
    points[count + 1] = amc_v2(box.min.x, box.max.y);
    amc_draw_rect(box, 0xFFFFFF10);
    if (count > 1) {
        amc_draw_polygon(points, (size_t)count + 2, amc_color_fade(LINE, 0.22));
        amc_draw_polyline(points, (size_t)count, 1.5, LINE);
    }
    amc_draw_circle(points[count - 1], 3, LINE);
}

static void draw_census(void) {
    amc_draw_rounded_rect(amc_rect(MARGIN, MARGIN, 232, 124), 10, PANEL);
    amc_draw_text(&(amc_text_desc){.position = {MARGIN + 12, MARGIN + 8}}, "%zu rabbits",
                  amc_manager_count(world.herd));
    amc_draw_text(
        &(amc_text_desc){
            .position = {MARGIN + 220, MARGIN + 14}, .anchor = {1, 0}, .size = 16, .color = FAINT},
        "%d:%02d", world.second / 60, world.second % 60);
    draw_plot(amc_rect(MARGIN + 12, MARGIN + 40, 208, 52));
    amc_draw_text(
        &(amc_text_desc){.position = {MARGIN + 12, MARGIN + 99}, .size = 15, .color = FAINT},
        "%d born, %d died", world.births, world.deaths);
}

static void draw_gauge(const char *label, amc_vec2 at, double value, amc_color color) {
    amc_draw_text(&(amc_text_desc){.position = at, .anchor = {0, 0.5}, .size = 15, .color = FAINT},
                  "%s", label);
    amc_draw_rounded_rect(amc_rect(at.x + 54, at.y - 5, 120, 10), 5, 0xFFFFFF20);
    amc_draw_rounded_rect(amc_rect(at.x + 54, at.y - 5, 1.2 * value, 10), 5, color);
    amc_draw_text(&(amc_text_desc){.position = {at.x + 208, at.y}, .anchor = {1, 0.5}, .size = 15},
                  "%.0f", value);
}

static void draw_followed(void) {
    const amc_machine *machine = amc_machine_of(followed);
    const creature *self = machine->user;
    double top = 2 * MARGIN + 120;
    amc_draw_rounded_rect(amc_rect(MARGIN, top, 232, 116), 10, PANEL);
    amc_draw_sprite(&(amc_sprite_desc){.texture = "rabbit",
                                       .frame = amc_sprite_describe(amc_sprite_of(followed)).frame,
                                       .size.x = 52,
                                       .color = creature_fur(self)},
                    amc_v2(MARGIN + 36, top + 34), 0);
    amc_draw_text(&(amc_text_desc){.position = {MARGIN + 70, top + 12}, .size = 20}, "%s",
                  machine->state->name);
    amc_draw_text(&(amc_text_desc){.position = {MARGIN + 70, top + 36}, .size = 15, .color = FAINT},
                  "no. %d, %.0f s old", self->number, self->age);
    draw_gauge("health", amc_v2(MARGIN + 12, top + 76), self->health, LINE);
    draw_gauge("hunger", amc_v2(MARGIN + 12, top + 97), self->hunger, 0xFFC04AFF);

    amc_draw_in_world(POND_LAYER);
    amc_draw_sprite(&(amc_sprite_desc){.size = {1.5, 0.7}, .color = 0xFFF7B0B0, .round = true},
                    amc_controlee_position(followed), 0);
}

static void draw_hints(void) {
    const char *hints = amc_is_paused() ? "Paused. Space goes on."
                                        : "Click a rabbit to follow it     Wheel: zoom     "
                                          "Space: pause     Tab: fast forward";
    amc_vec2 window = amc_window_size();
    amc_text_desc text = {.position = {window.x / 2, window.y - MARGIN - 14},
                          .anchor = {0.5, 0.5},
                          .size = 15,
                          .color = FAINT};
    double width = amc_text_measure(&text, "%s", hints).x + 32;
    amc_draw_rounded_rect(amc_rect((window.x - width) / 2, text.position.y - 14, width, 28), 14,
                          PANEL);
    amc_draw_text(&text, "%s", hints);
}

static void draw(amc_manager self) {
    (void)self;
    amc_draw_on_screen(0);
    draw_census();
    draw_hints();
    if (amc_controlee_is_alive(followed)) draw_followed();
}

void viewer_add(void) {
    /* The census has the top left corner. */
    amc_profile_place(amc_v2(1, 0));
    amc_manager_add(&(amc_manager_desc){
        .id = "Viewer", .runs_while_paused = true, .update = update, .draw = draw});
    show_everything();
}
