#include "sprite/appearance.h"

#include "batch/shapes.h"

#include <amc/internal/error.h>

/* Fills in the sides that were left at zero, from the frame's proportions. */
static amc_vec2 size_of(amc_vec2 asked, const amc_texture *texture, int frame) {
    SDL_Point pixels = texture ? amc_texture_frame_size(texture, frame) : (SDL_Point){1, 1};
    double aspect = (double)pixels.x / pixels.y;
    if (asked.x != 0) return amc_v2(asked.x, asked.y != 0 ? asked.y : fabs(asked.x) / aspect);
    double height = asked.y != 0 ? asked.y : 1;
    return amc_v2(fabs(height) * aspect, height);
}

bool amc_appearance_of(const char *function, const amc_textures *textures,
                       const amc_sprite_desc *desc, amc_appearance *appearance) {
    if (!amc_check_vector(function, "size", desc->size, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "pivot", desc->pivot, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(function, "layer", desc->layer, AMC_MAX_LAYER) ||
        !amc_check_range(function, "flash", desc->flash, 0, 1)) {
        return false;
    }
    if (desc->texture && desc->round)
        return amc_refuse(function, "round is in place of a texture; give only one of them");
    amc_texture *texture =
        desc->texture ? amc_texture_get(function, textures, desc->texture, desc->frame) : NULL;
    if (desc->texture ? !texture : !amc_texture_check_frame(function, NULL, desc->frame))
        return false;
    *appearance = (amc_appearance){.texture = texture,
                                   .size = size_of(desc->size, texture, desc->frame),
                                   .pivot = desc->pivot,
                                   .color = desc->color ? desc->color : AMC_WHITE,
                                   .frame = desc->frame,
                                   .layer = desc->layer,
                                   .round = desc->round,
                                   .on_screen = desc->on_screen,
                                   .sized_frame = desc->frame,
                                   .additive = desc->additive,
                                   .flash = desc->flash};
    return true;
}

/* This is a sprite's parallelogram in pixels: its centre, and half of each of its sides. */
typedef struct placement {
    amc_vec2 center, across, down;
} placement;

/* Rounds a side up to whole cells, so that tiles which are snapped apart leave no gap. */
static double whole_cells(double side, double cell) {
    /* A side that is only this many cells too long comes from a rounding error. */
    const double tolerance = 1e-5;
    return copysign(fmax(ceil(fabs(side) / cell - tolerance), 1) * cell, side);
}

/* Lays out a sprite of `size` pixels along an axis. Its centre is then relative to its pivot. */
static inline placement lay_out(amc_vec2 size, amc_vec2 pivot_fraction, amc_vec2 axis) {
    amc_vec2 across = amc_vec2_scale(axis, size.x / 2);
    amc_vec2 down = amc_vec2_scale(amc_v2(-axis.y, axis.x), size.y / 2);
    amc_vec2 center = amc_vec2_add(amc_vec2_scale(across, -2 * pivot_fraction.x),
                                   amc_vec2_scale(down, -2 * pivot_fraction.y));
    return (placement){center, across, down};
}

/* Does the same for an upright sprite in a view that snaps. Its edges lie between cells, at
 * distances from the pivot that do not depend on where that is. */
static placement lay_out_on_cells(const amc_view *view, amc_vec2 size, amc_vec2 pivot_fraction,
                                  amc_vec2 axis) {
    size = amc_v2(whole_cells(size.x, view->cell), whole_cells(size.y, view->cell));
    placement at = lay_out(size, pivot_fraction, axis);
    /* The way from a corner to the pivot is snapped, and then subtracted. If a tile has an odd
     * side, that way and the pivot both end halfway across a cell, so their roundings cancel. */
    amc_vec2 half = amc_vec2_add(at.across, at.down);
    at.center = amc_vec2_sub(half, amc_view_snap(view, amc_vec2_sub(half, at.center)));
    return at;
}

static placement place(const amc_view *view, amc_vec2 size, amc_vec2 pivot_fraction, amc_vec2 pivot,
                       double angle) {
    if (view->scale.y < 0) {
        angle = -angle;
        pivot_fraction.y = -pivot_fraction.y;
    }
    amc_vec2 axis = {view->turn.cosine, view->turn.sine};
    if (angle != 0) axis = amc_turn_vector(amc_turn_of(angle), axis);
    placement at = view->cell > 0 && axis.x * axis.y == 0
                       ? lay_out_on_cells(view, size, pivot_fraction, axis)
                       : lay_out(size, pivot_fraction, axis);
    at.center = amc_vec2_add(at.center, pivot);
    return at;
}

/* A flash dims the sprite's own colours, and adds white light in the sprite's shape. Light is a
 * premultiplied colour with no alpha, so neither it nor an additive sprite needs a blend mode, or a
 * draw call, of its own. */
typedef struct shading {
    SDL_Color tint;
    uint8_t light;
} shading;

static shading shading_of(const amc_appearance *appearance) {
    SDL_Color color = amc_premultiply(appearance->color);
    uint32_t flash = (uint32_t)(appearance->flash * 255 + 0.5);
    return (shading){{amc_byte_product(color.r, 255 - flash),
                      amc_byte_product(color.g, 255 - flash),
                      amc_byte_product(color.b, 255 - flash), appearance->additive ? 0 : color.a},
                     amc_byte_product(color.a, flash)};
}

static bool has_light(const amc_appearance *appearance) {
    return appearance->flash > 0 || appearance->additive;
}

static SDL_Color plain_color(const amc_appearance *appearance) {
    if (!has_light(appearance)) return amc_premultiply(appearance->color);
    shading shade = shading_of(appearance);
    return (SDL_Color){(uint8_t)(shade.tint.r + shade.light), (uint8_t)(shade.tint.g + shade.light),
                       (uint8_t)(shade.tint.b + shade.light), shade.tint.a};
}

static bool draw_with_light(amc_batch *batch, amc_sheet *sheet, const amc_appearance *appearance,
                            const amc_vec2 corners[4], amc_uv_box uv) {
    shading shade = shading_of(appearance);
    bool shown = amc_batch_quad(batch, sheet->region.page, corners, uv, shade.tint);
    if (!shown || !shade.light) return shown;
    if (sheet->silhouette.page || amc_sheet_make_silhouette(sheet, batch->atlas)) {
        amc_batch_quad(batch, sheet->silhouette.page, corners,
                       amc_sheet_uv(sheet, &sheet->silhouette, appearance->frame),
                       (SDL_Color){shade.light, shade.light, shade.light, 0});
    } else {
        batch->problem = AMC_OUT_OF_MEMORY;
    }
    return true;
}

bool amc_appearance_draw(amc_batch *batch, const amc_view *view, const amc_appearance *appearance,
                         amc_vec2 pivot, double angle, amc_vec2 scale) {
    const amc_texture *texture = appearance->texture;
    amc_vec2 size = amc_appearance_size(appearance);
    size = amc_v2(size.x * scale.x * view->scale.x, size.y * scale.y * view->scale.x);
    if (size.x == 0 || size.y == 0 || !(appearance->color & 255)) return false;
    placement at = place(view, size, appearance->pivot, pivot, angle);
    if (!texture && appearance->round)
        return amc_fill_ellipse(batch, at.center, at.across, at.down, plain_color(appearance));
    amc_vec2 corners[4];
    amc_quad_about(at.center, at.across, at.down, corners);
    if (!texture)
        return amc_batch_quad(batch, NULL, corners, AMC_WHITE_BOX, plain_color(appearance));

    amc_sheet *sheet = amc_sheet_to_draw(batch, texture, appearance->frame, size);
    if (!sheet) return false;
    amc_uv_box uv = amc_sheet_uv(sheet, &sheet->region, appearance->frame);
    if (has_light(appearance)) return draw_with_light(batch, sheet, appearance, corners, uv);
    return amc_batch_quad(batch, sheet->region.page, corners, uv,
                          amc_premultiply(appearance->color));
}
