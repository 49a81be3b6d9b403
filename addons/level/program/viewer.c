#include "viewer.h"

#include "extent.h"
#include "watched_map.h"

#include <amc/core.h>
#include <amc/level.h>
#include <amc/physics.h>
#include <amc/render.h>

#include <string.h>

static const amc_color SLATE = AMC_RGB(0x1B212C), BAR = 0x000000C0, ALARM = 0x8A1520F0;
/* Physics paints static shapes grey, which is lost against most art. */
static const amc_color MARKER = AMC_WHITE, GROUND = AMC_RGB(0x20E8FF);
/* These are in window units, and those a second. */
static const double MARGIN = 8, TEXT_SIZE = 18, PAN_SPEED = 700;
static const double ZOOM_STEP = 1.25;
/* Past about so many cells, a picture would be slow, and its shapes too small to make out. */
static const double MOST_CELLS_FITTED = 250000, MOST_CELLS_WITH_SHAPES = 40000;

#define KEYS "Drag or arrows: pan    Wheel, + or -: zoom    F: fit    C: shapes    Esc: quit"

typedef struct viewer {
    watched_map map;
    bool hides_shapes, has_fitted;
    amc_vec2 last_mouse;
} viewer;

/* A cell is one unit wide, so this is about how many the window shows. */
static double cells_in_view(amc_manager level) {
    amc_bounds map = amc_level_describe(level).bounds, view = amc_camera_view();
    return fmax(0, fmin(map.max.x, view.max.x) - fmax(map.min.x, view.min.x)) *
           fmax(0, fmin(map.max.y, view.max.y) - fmax(map.min.y, view.min.y));
}

static void fit(viewer *v) {
    amc_bounds bounds = extent_of(v->map.level);
    amc_vec2 margin = amc_vec2_scale(amc_vec2_sub(bounds.max, bounds.min), 0.08);
    margin = amc_vec2_add(margin, amc_v2(0.1, 0.1));
    amc_camera_fit(
        (amc_bounds){amc_vec2_sub(bounds.min, margin), amc_vec2_add(bounds.max, margin)});
    double excess = cells_in_view(v->map.level) / MOST_CELLS_FITTED;
    if (excess > 1) amc_camera_set_zoom(amc_camera_zoom() * sqrt(excess));
    v->has_fitted = true;
}

/* The camera stays where it is after the first load, so that an edit shows in its place. */
static void show_new_level(viewer *v) {
    amc_color background = amc_level_describe(v->map.level).background;
    amc_renderer_set_background(background ? background : SLATE);
    if (!v->has_fitted) fit(v);
}

static void initialize(void *user) {
    viewer *v = user;
    amc_renderer_add(&(amc_renderer_desc){.title = v->map.path, .background = SLATE});
    amc_physics_add(NULL);
    /* Bodies that overlap in the map would otherwise push each other apart. */
    amc_set_paused(true);
    if (watched_map_load(&v->map)) show_new_level(v);
}

static void pan(amc_vec2 on_screen) {
    if (on_screen.x == 0 && on_screen.y == 0) return;
    amc_vec2 move = amc_vec2_scale(amc_v2(on_screen.x, -on_screen.y), 1 / amc_camera_zoom());
    amc_camera_set_position(amc_vec2_add(amc_camera_position(), move));
}

/* The point of the map at `fixed` stays there. */
static void zoom(double steps, amc_vec2 fixed) {
    if (steps == 0) return;
    amc_vec2 point = amc_screen_to_world(fixed);
    amc_camera_set_zoom(fmax(0.01, fmin(amc_camera_zoom() * amc_pow(ZOOM_STEP, steps), 1e4)));
    pan(amc_vec2_sub(amc_world_to_screen(point), fixed));
}

static void steer(viewer *v, double dt) {
    amc_vec2 mouse = amc_input_mouse();
    if ((amc_input_held(AMC_MOUSE_LEFT) && !amc_input_pressed(AMC_MOUSE_LEFT)) ||
        (amc_input_held(AMC_MOUSE_MIDDLE) && !amc_input_pressed(AMC_MOUSE_MIDDLE))) {
        pan(amc_vec2_sub(v->last_mouse, mouse));
    }
    v->last_mouse = mouse;
    amc_vec2 keys = amc_v2(amc_input_held(AMC_KEY_RIGHT) - amc_input_held(AMC_KEY_LEFT),
                           amc_input_held(AMC_KEY_DOWN) - amc_input_held(AMC_KEY_UP));
    pan(amc_vec2_scale(keys, PAN_SPEED * dt));
    zoom(amc_input_wheel().y, mouse);
    zoom(amc_input_pressed(AMC_KEY_EQUALS) - amc_input_pressed(AMC_KEY_MINUS),
         amc_vec2_scale(amc_window_size(), 0.5));
}

static void update(void *user, double dt) {
    viewer *v = user;
    if (watched_map_update(&v->map, dt)) show_new_level(v);
    /* Without a window, nobody waits to mend the map. */
    if (amc_input_pressed(AMC_KEY_ESCAPE) || (!v->map.level.id && amc_app_settings().headless))
        amc_stop();
    if (amc_input_pressed(AMC_KEY_C) % 2) v->hides_shapes = !v->hides_shapes;
    if (amc_input_pressed(AMC_KEY_F) && v->map.level.id) fit(v);
    steer(v, dt);
}

/* An object that neither collides nor shows gets a thin outline, or a dot. */
static void mark(const amc_level_object *object) {
    amc_transform pose = {object->position, object->angle, amc_vec2_scale(object->size, 0.5)};
    for (size_t i = 1; i < object->point_count; i++)
        amc_draw_line(object->points[i - 1], object->points[i], 0, MARKER);
    if (object->shape == AMC_LEVEL_POLYGON && object->point_count)
        amc_draw_line(object->points[object->point_count - 1], object->points[0], 0, MARKER);
    if (object->point_count) return;
    amc_draw_circle(object->position, 3 / amc_camera_zoom(), MARKER);
    enum { ROUND_CORNERS = 32 };
    amc_vec2 corners[ROUND_CORNERS] = {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}};
    size_t count = object->shape == AMC_LEVEL_ELLIPSE ? ROUND_CORNERS : 4;
    for (size_t i = 0; i < count; i++) {
        if (count > 4)
            corners[i] = amc_vec2_rotate(amc_v2(1, 0), 2 * AMC_PI * (double)i / ROUND_CORNERS);
        corners[i] = amc_transform_point(pose, corners[i]);
    }
    amc_draw_outline(corners, count, 0, MARKER);
}

static void draw_edge(void *user, amc_vec2 from, amc_vec2 to, amc_color color) {
    (void)user;
    amc_draw_line(from, to, 2 / amc_camera_zoom(), color == AMC_GREY ? GROUND : color);
}

static void draw_shapes(amc_manager level) {
    amc_draw_in_world(AMC_MAX_LAYER);
    amc_painter painter = amc_draw_painter();
    painter.line = draw_edge;
    amc_physics_debug_draw(&painter, AMC_DEBUG_SHAPES);
    for (amc_controlee c = amc_manager_first(level); c.id; c = amc_controlee_next(c)) {
        amc_level_object object = amc_level_object_of(c);
        bool shows = object.shape == AMC_LEVEL_TILE || object.shape == AMC_LEVEL_TEXT;
        if (object.controlee.id && !shows && !amc_body_of(c).id) mark(&object);
    }
}

/* `side` is 0 for the top of the window, and 1 for the bottom. */
static void draw_bar(double side, amc_color color, const char *text) {
    amc_vec2 window = amc_window_size();
    amc_text_desc style = {.size = TEXT_SIZE, .wrap_width = fmax(window.x - 2 * MARGIN, TEXT_SIZE)};
    double height = amc_text_measure(&style, "%s", text).y + 2 * MARGIN;
    double top = side * (window.y - height);
    style.position = amc_v2(MARGIN, top + MARGIN);
    amc_draw_rect(amc_rect(0, top, window.x, height), color);
    amc_draw_text(&style, "%s", text);
}

static void draw(void *user) {
    const viewer *v = user;
    bool wants_shapes = v->map.level.id && !v->hides_shapes;
    bool is_too_far = wants_shapes && cells_in_view(v->map.level) > MOST_CELLS_WITH_SHAPES;
    if (wants_shapes && !is_too_far) draw_shapes(v->map.level);
    amc_draw_on_screen(0);
    draw_bar(1, BAR, is_too_far ? KEYS "    (Zoom in to see the shapes)" : KEYS);
    /* The name of the function tells a map's author nothing. */
    const char *reason = strchr(v->map.error, ' ');
    if (reason) draw_bar(0, ALARM, reason + 1);
}

int view_map(const char *path, amc_app_desc app) {
    viewer v = {.map.path = path};
    app.initialize = initialize;
    app.update = update;
    app.draw = draw;
    app.user = &v;
    int status = amc_run(&app);
    return status == 0 && *v.map.error ? 1 : status;
}
