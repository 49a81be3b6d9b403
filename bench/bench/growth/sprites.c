/* Growth cases for sprites and textures. */
#include "worlds.h"

#include <amc/render.h>

#include <stdio.h>

typedef struct texture_id {
    char text[24];
} texture_id;

static texture_id id_of(size_t index) {
    texture_id id;
    snprintf(id.text, sizeof id.text, "%zu", index);
    return id;
}

static void add_renderer(void) {
    amc_renderer_add(NULL);
}

static void with_renderer(growth_run *run) {
    growth_open(run, (amc_physics_desc){GROWTH_SLEEPY}, add_renderer);
    run->controlees[0] = growth_add_controlee(run, amc_v2(0, 0));
}

static void load_texture_over(int side, size_t index) {
    static const uint32_t pixels[64 * 64];
    texture_id id = id_of(index);
    amc_texture_load(&(amc_texture_desc){.id = id.text,
                                         .pixels = pixels,
                                         .width = side + (int)(index * 7 % 19),
                                         .height = side + (int)(index * 13 % 17)});
}

static void load_texture(growth_run *run, size_t index) {
    (void)run;
    load_texture_over(4, index);
}

/* Unloading moves textures off pages that have become mostly waste. These fill more than one page
 * at N, so that both sizes pay for that. */
static void with_full_pages(growth_run *run) {
    with_renderer(run);
    for (size_t i = 0; i < run->n; i++) load_texture_over(32, i);
}

static void add_object(growth_run *run, size_t index, const char *texture) {
    amc_vec2 place = growth_cell(run, index, 1);
    run->controlees[index] =
        amc_object_add(run->manager, &(amc_object_desc){place.x, place.y, 1, 1, texture,
                                                        .layer = (int)(index % 1000)});
}

static void add_plain_object(growth_run *run, size_t index) {
    add_object(run, index, NULL);
}

static void with_sprites(growth_run *run) {
    with_renderer(run);
    for (size_t i = 0; i < run->n; i++) add_plain_object(run, i);
    growth_frames(2);
}

static void with_textured_sprites(growth_run *run) {
    with_renderer(run);
    for (size_t i = 0; i < run->n; i++) {
        texture_id id = id_of(i);
        load_texture(run, i);
        add_object(run, i, id.text);
    }
    growth_frames(2);
}

static void unload_texture(growth_run *run, size_t index) {
    (void)run;
    texture_id id = id_of(index);
    amc_texture_unload(id.text);
}

static void cycle_texture(growth_run *run, size_t index) {
    load_texture(run, index);
    unload_texture(run, index);
}

static void remove_sprite(growth_run *run, size_t index) {
    amc_sprite_remove(amc_sprite_of(run->controlees[index]));
}

static void restyle_sprite(growth_run *run, size_t index) {
    amc_sprite sprite = amc_sprite_of(run->controlees[index]);
    texture_id id = id_of(run->n - 1 - index);
    amc_sprite_set_texture(sprite, id.text, 0);
    amc_sprite_set_layer(sprite, -(int)(index % 1000));
    amc_camera_follow(run->controlees[index], 0);
}

static void animate_sprite(growth_run *run, size_t index) {
    static const amc_keyframe keyframes[] = {{.seconds = 0.01}, {.seconds = 0.01}};
    amc_sprite_play(amc_sprite_of(run->controlees[index]),
                    &(amc_animation_desc){.keyframes = keyframes, .keyframe_count = 2});
}

static void add_sprite_to_one(growth_run *run, size_t index) {
    (void)index;
    amc_sprite_add(run->controlees[0], NULL);
}

static void with_sprites_on_one(growth_run *run) {
    with_renderer(run);
    for (size_t i = 0; i < run->n; i++) add_sprite_to_one(run, i);
    growth_frames(2);
}

static void remove_first_sprite(growth_run *run, size_t index) {
    (void)index;
    remove_sprite(run, 0);
}

static void remove_renderer(growth_run *run) {
    (void)run;
    amc_manager_remove(amc_manager_find("Renderer"));
}

static void do_nothing(growth_run *run, size_t index) {
    (void)run, (void)index;
}

void growth_of_sprites(void) {
    enum { N = GROWTH_DENSE_N };
    static const growth_case cases[] = {
        {"sprite/add", with_renderer, .each = add_plain_object},
        {"sprite/remove", with_sprites, .each = remove_sprite},
        {"sprite/restyle", with_textured_sprites, .each = restyle_sprite, .n = N},
        {"sprite/animate", with_textured_sprites, .each = animate_sprite, .n = N},
        {"sprite/frames/paced", with_sprites, .each_frame = do_nothing},
        {"sprite/remove-renderer", with_sprites, .once = remove_renderer},
        {"sprites-on-one/add", with_renderer, .each = add_sprite_to_one},
        {"sprites-on-one/remove", with_sprites_on_one, .each = remove_first_sprite},
        {"texture/load", with_renderer, .each = load_texture},
        {"texture/replace", with_textured_sprites, .each = load_texture},
        {"texture/unload", with_full_pages, .each = unload_texture, .n = 4500},
        {"texture/cycle", with_renderer, .each = cycle_texture, .n = 100},
    };
    growth_measure_all(cases, sizeof cases / sizeof *cases);
}
