/* The monkey's calls on sprites, textures, the camera and drawing. */
#include "monkey.h"

#include <SDL.h>

static amc_sprite_desc any_sprite_desc(monkey *m) {
    return (amc_sprite_desc){.texture = odds_of(m, 500) ? any_name(m) : NULL,
                             .frame = any_int(m, 0, 0),
                             .size = {any_optional(m, 0.1, 2), any_optional(m, 0.1, 2)},
                             .pivot = any_vector(m, 0.5),
                             .color = any_color(m),
                             .layer = any_int(m, -3, 3),
                             .round = odds_of(m, 200),
                             .on_screen = odds_of(m, 100),
                             .additive = odds_of(m, 200),
                             .flash = any_optional(m, 0, 1)};
}

static void animation_end(amc_sprite sprite, uint64_t rounds) {
    CHECK(amc_sprite_is_alive(sprite) && rounds, "an animation's end was not due");
    take_turn(ANIMATION_END);
}

static void animate(monkey *m, amc_sprite sprite) {
    amc_keyframe keyframes[3];
    for (size_t i = 0; i < COUNT_OF(keyframes); i++) {
        keyframes[i] = (amc_keyframe){odds_of(m, 500) ? any_name(m) : NULL, any_int(m, 0, 0),
                                      any_number(m, 0.001, 0.1)};
    }
    amc_animation_desc desc = {is_spiteful(m) ? NULL : keyframes,
                               (size_t)amc_rng_int(&m->rng, 0, COUNT_OF(keyframes)),
                               (amc_animation_mode)any_int(m, 0, AMC_ANIMATION_PING_PONG),
                               any_optional(m, 0.5, 5),
                               any_optional(m, 0, 2),
                               animation_end};
    TRY(500, CHANGE, amc_sprite_play(sprite, is_spiteful(m) ? NULL : &desc));
    TRY(100, CHANGE, amc_sprite_stop(sprite));
    LOOK(200, READ, amc_sprite_is_playing(sprite));
}

void call_sprites(monkey *m) {
    amc_sprite_desc desc = any_sprite_desc(m);
    amc_controlee owner = {any_handle(m, CONTROLEES)};
    amc_object_desc object = {any_number(m, -6, 6), any_number(m, -6, 6), desc.size.x,
                              desc.size.y,          desc.texture,         desc.color,
                              desc.layer,           any_name(m),          any_bytes(m)};
    ADD(500, SPRITES, amc_sprite_add(owner, is_spiteful(m) ? NULL : &desc));
    ADD(100, CONTROLEES,
        amc_object_add((amc_manager){any_handle(m, MANAGERS)}, is_spiteful(m) ? NULL : &object));

    amc_sprite sprite = {any_handle(m, SPRITES)};
    LOOK(100, READ, !(sprite = amc_sprite_of(owner)).id);
    TRY(100, CHANGE, amc_sprite_remove(sprite));
    TRY(200, CHANGE, amc_sprite_set_texture(sprite, any_name(m), any_int(m, 0, 1)));
    TRY(200, CHANGE, amc_sprite_set_size(sprite, amc_v2(any_number(m, 0, 2), any_number(m, 0, 2))));
    TRY(200, CHANGE, amc_sprite_set_pivot(sprite, any_vector(m, 1)));
    TRY(200, CHANGE, amc_sprite_set_color(sprite, any_color(m)));
    TRY(200, CHANGE, amc_sprite_set_flash(sprite, any_number(m, 0, 1)));
    TRY(200, CHANGE, amc_sprite_set_layer(sprite, any_int(m, -3, 3)));
    TRY(200, READ, amc_sprite_owner(sprite).id);
    LOOK(200, READ, amc_sprite_is_alive(sprite));
    LOOK(200, READ, sum_of(amc_sprite_describe(sprite).size));
    animate(m, sprite);
}

static amc_text_desc any_text_desc(monkey *m) {
    return (amc_text_desc){any_vector(m, 6),
                           any_vector(m, 1),
                           any_optional(m, 0.2, 3),
                           any_color(m),
                           is_spiteful(m) ? any_name(m) : NULL,
                           any_optional(m, 0, 4),
                           any_optional(m, 0, 0.1),
                           any_color(m),
                           any_optional(m, -4, 4)};
}

static const char *any_text(monkey *m) {
    const char *text = any_name(m);
    return text ? text : "\t\r\n";
}

enum { MOST_FRAMES = 3 };

/* Gives a texture a margin and spacing, a size of frame, or a list of frames that it keeps in
 * `frames`. */
static void cut_another_way(monkey *m, amc_texture_desc *desc, amc_image_rect frames[MOST_FRAMES]) {
    if (odds_of(m, 500)) {
        desc->margin = any_int(m, 0, 1);
        desc->spacing = any_int(m, 0, 2);
        desc->frame_width = any_int(m, 0, 3);
        desc->frame_height = any_int(m, 0, 3);
        return;
    }
    for (size_t i = 0; i < MOST_FRAMES; i++) {
        frames[i].x = any_int(m, 0, 1);
        frames[i].y = any_int(m, 0, 1);
        frames[i].width = any_int(m, 1, 3);
        frames[i].height = any_int(m, 1, 3);
    }
    if (!is_spiteful(m)) desc->columns = desc->rows = 0;
    desc->frames = is_spiteful(m) ? NULL : frames;
    desc->frame_count = is_spiteful(m) ? SIZE_MAX : (size_t)amc_rng_int(&m->rng, 0, MOST_FRAMES);
}

void call_assets(monkey *m) {
    static const unsigned char pixels[8][8][4] = {{{255, 0, 0, 255}, {0, 255, 0, 99}}};
    /* Every Linux has these paths, or lacks them, and none holds an image or a font. */
    static const char *const paths[] = {"/", "/dev/null", "/dev/null/x", "/proc/self/status", ""};
    amc_texture_desc desc = {any_name(m),
                             is_spiteful(m) ? ONE_OF(&m->rng, paths) : NULL,
                             is_spiteful(m) ? NULL : pixels,
                             odds_of(m, 950) ? 2 * amc_rng_int(&m->rng, 0, 4) : INT32_MAX,
                             odds_of(m, 950) ? 2 * amc_rng_int(&m->rng, 0, 4) : -1,
                             any_int(m, 0, 2),
                             any_int(m, 0, 2),
                             odds_of(m, 500)};
    desc.color_key = odds_of(m, 500) ? 0xFF0000FF : any_color(m);
    amc_image_rect frames[MOST_FRAMES];
    if (odds_of(m, 400)) cut_another_way(m, &desc, frames);
    TRY(400, CHANGE, amc_texture_load(is_spiteful(m) ? NULL : &desc));
    TRY(50, CHANGE, amc_texture_unload(any_name(m)));
    TRY(50, NOWHERE,
        amc_addon_read_image(is_spiteful(m) ? NULL : "amc_addon_read_image",
                             is_spiteful(m) ? NULL : ONE_OF(&m->rng, paths), NULL, NULL)
                .x > 0);
    LOOK(200, READ, amc_texture_is_loaded(any_name(m)));
    LOOK(200, READ, sum_of(amc_texture_size(any_name(m))));
    LOOK(200, READ, amc_texture_frame_count(any_name(m)));

    amc_text_desc text = any_text_desc(m);
    TRY(50, NOWHERE, amc_font_load(any_name(m), is_spiteful(m) ? NULL : ONE_OF(&m->rng, paths)));
    LOOK(200, READ, sum_of(amc_text_measure(is_spiteful(m) ? NULL : &text, "%s", any_text(m))));
}

static SDL_Event any_sdl_event(monkey *m) {
    static const Uint32 types[] = {SDL_KEYDOWN,     SDL_KEYUP,      SDL_MOUSEBUTTONDOWN,
                                   SDL_MOUSEMOTION, SDL_MOUSEWHEEL, SDL_CONTROLLERAXISMOTION};
    SDL_Event event;
    for (size_t i = 0; i < sizeof event; i++) event.padding[i] = (Uint8)any_int(m, 0, 1);
    event.type = ONE_OF(&m->rng, types);
    return event;
}

void call_camera(monkey *m) {
    TRY(200, CHANGE, amc_camera_set_position(any_vector(m, 3)));
    TRY(200, CHANGE, amc_camera_set_zoom(any_number(m, 2, 8)));
    TRY(100, CHANGE, amc_camera_fit(any_bounds(m)));
    TRY(200, CHANGE,
        amc_camera_follow((amc_controlee){any_handle(m, CONTROLEES)}, any_optional(m, 0, 1)));
    TRY(100, CHANGE, amc_camera_set_angle(any_optional(m, -4, 4)));
    TRY(100, CHANGE, amc_camera_set_offset(any_vector(m, 2)));
    TRY(100, CHANGE,
        amc_camera_set_dead_zone(amc_v2(any_optional(m, 0, 3), any_optional(m, 0, 3))));
    TRY(100, CHANGE, amc_camera_set_bounds(odds_of(m, 500) ? any_bounds(m) : (amc_bounds){0}));
    TRY(100, CHANGE, amc_camera_shake(any_number(m, 0, 1), any_optional(m, 0, 1)));
    TRY(100, CHANGE,
        amc_camera_set_parallax(any_int(m, -3, 3),
                                odds_of(m, 700) ? any_vector(m, 2) : amc_v2(1, 1)));
    LOOK(100, READ, sum_of(amc_camera_parallax(any_int(m, -3, 3))));
    LOOK(100, READ, amc_camera_angle());
    LOOK(200, READ, sum_of(amc_camera_position()));
    LOOK(200, READ, amc_camera_zoom());
    LOOK(200, READ, sum_of(amc_camera_view().max));
    LOOK(200, READ, sum_of(amc_screen_to_world(amc_v2(any_finite(m, 80), 0))));
    LOOK(200, READ, sum_of(amc_world_to_screen(amc_v2(0, any_finite(m, 8)))));

    SDL_Event event = any_sdl_event(m);
    /* A device does not go back with a restore. */
    TRY(m->compares_reruns ? 0 : 200, UNRECORDED, amc_sdl_event(is_spiteful(m) ? NULL : &event));
    TRY(50, NOWHERE, amc_renderer_add(NULL).id);
    TRY(100, CHANGE, amc_renderer_set_background(any_color(m)));
    TRY(100, READ, amc_window_set_title(any_name(m)));
    TRY(100, READ, amc_window_show_cursor(odds_of(m, 500)));
    TRY(100, CHANGE, amc_window_set_fullscreen(odds_of(m, 500)));
    m->is_outside = true;
    LOOK(100, READ, amc_window_is_fullscreen());
    m->is_outside = false;
    LOOK(100, READ, sum_of(amc_window_size()));
}

static void draw_with_sdl(SDL_Renderer *renderer, void *user) {
    (void)user;
    SDL_RenderDrawPoint(renderer, 1, 1);
    take_draw_turn(SDL_HOOK);
}

void call_draw(monkey *m) {
    amc_color color = 0;
    LOOK(500, ANY_SIDE, color = amc_color_fade(any_color(m), any_number(m, 0, 1)));
    LOOK(500, ANY_SIDE, color = amc_color_mix(any_color(m), color, any_number(m, 0, 1)));
    TRY(200, DRAW, amc_draw_on_screen(any_int(m, -3, 3)));
    TRY(200, DRAW, amc_draw_in_world(any_int(m, -3, 3)));

    amc_vec2 at = any_vector(m, 6);
    double width = any_optional(m, 0, 0.5);
    TRY(200, DRAW, amc_draw_rect(any_bounds(m), color));
    TRY(200, DRAW, amc_draw_rounded_rect(any_bounds(m), any_number(m, 0, 3), color));
    TRY(200, DRAW, amc_draw_gradient(any_bounds(m), color, any_color(m)));
    TRY(200, DRAW, amc_draw_circle(at, any_number(m, 0, 3), color));
    TRY(200, DRAW, amc_draw_ring(at, any_number(m, 0, 3), width, color));
    TRY(200, DRAW, amc_draw_line(at, any_vector(m, 6), width, color));

    const amc_vec2 *points = is_spiteful(m) ? NULL : m->points;
    TRY(200, DRAW, amc_draw_polygon(points, any_outline(m), color));
    TRY(200, DRAW, amc_draw_polyline(points, any_outline(m), width, color));
    TRY(200, DRAW, amc_draw_outline(points, any_outline(m), width, color));

    amc_sprite_desc sprite = any_sprite_desc(m);
    amc_text_desc text = any_text_desc(m);
    TRY(200, DRAW, amc_draw_sprite(is_spiteful(m) ? NULL : &sprite, at, any_number(m, -4, 4)));
    TRY(200, DRAW, amc_draw_text(is_spiteful(m) ? NULL : &text, "%s", any_text(m)));
    TRY(200, DRAW, amc_draw_with_sdl(is_spiteful(m) ? NULL : draw_with_sdl, NULL));

    amc_painter painter = {0};
    LOOK(100, ANY_SIDE, !(painter = amc_draw_painter()).line);
    if (painter.line && m->drawing && m->where != SDL_HOOK && !m->depth)
        amc_physics_debug_draw(&painter, AMC_DEBUG_ALL);
}
