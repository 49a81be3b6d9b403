#include "sprite/appearance.h"

#include "batch/shapes.h"

#include <amc/internal/error.h>
#include <amc/maths.h>

/* Fills in the sides that were left at zero, from the texture's proportions. */
static amc_vec2 size_of(amc_vec2 asked, const amc_texture *texture) {
    double aspect = texture ? (double)texture->frame_width / texture->frame_height : 1;
    if (asked.x != 0) return amc_v2(asked.x, asked.y != 0 ? asked.y : fabs(asked.x) / aspect);
    double height = asked.y != 0 ? asked.y : 1;
    return amc_v2(fabs(height) * aspect, height);
}

bool amc_appearance_of(const char *function, const amc_textures *textures,
                       const amc_sprite_desc *desc, amc_appearance *appearance) {
    if (!amc_check_vector(function, "size", desc->size, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "pivot", desc->pivot, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(function, "layer", desc->layer, AMC_MAX_LAYER)) {
        return false;
    }
    if (desc->texture && desc->round)
        return amc_refuse(function, "round is in place of a texture; give only one of them");
    amc_texture *texture =
        desc->texture ? amc_texture_get(function, textures, desc->texture, desc->frame) : NULL;
    if (desc->texture ? !texture : !amc_texture_check_frame(function, NULL, desc->frame))
        return false;
    *appearance = (amc_appearance){.texture = texture,
                                   .size = size_of(desc->size, texture),
                                   .pivot = desc->pivot,
                                   .color = desc->color ? desc->color : AMC_WHITE,
                                   .frame = desc->frame,
                                   .layer = desc->layer,
                                   .round = desc->round,
                                   .on_screen = desc->on_screen};
    return true;
}

/* Returns the cosine as x and the sine as y. Tiles are often turned by right angles, which are
 * looked up because they are the slowest arguments of amc_sin_cos. */
static amc_vec2 direction_of(double angle) {
    static const amc_vec2 right_angles[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    double quarters = angle / (AMC_PI / 2);
    if (fabs(quarters) < INT32_MAX && quarters == (int32_t)quarters)
        return right_angles[(uint32_t)(int32_t)quarters % 4];
    amc_vec2 direction;
    amc_sin_cos(angle, &direction.y, &direction.x);
    return direction;
}

bool amc_appearance_draw(amc_batch *batch, const amc_view *view, const amc_appearance *appearance,
                         const amc_transform *transform) {
    const amc_texture *texture = appearance->texture;
    double width = appearance->size.x * transform->scale.x * view->scale.x;
    double height = appearance->size.y * transform->scale.y * view->scale.x;
    if (width == 0 || height == 0 || !(appearance->color & 255) ||
        (texture && appearance->frame >= texture->frame_count)) {
        return false;
    }

    /* This bound holds at any angle, so most of a large world is culled without trigonometry. */
    amc_vec2 pivot = amc_view_pixel(view, transform->position);
    double reach = fabs(width) * (0.5 + fabs(appearance->pivot.x)) +
                   fabs(height) * (0.5 + fabs(appearance->pivot.y)) + 1;
    if (!amc_batch_shows(batch, amc_v2(pivot.x - reach, pivot.y - reach),
                         amc_v2(pivot.x + reach, pivot.y + reach))) {
        return false;
    }

    double y_sign = view->scale.y < 0 ? -1 : 1;
    amc_vec2 turn = transform->angle != 0 ? direction_of(transform->angle * y_sign) : amc_v2(1, 0);
    amc_vec2 across = {turn.x * width / 2, turn.y * width / 2};
    amc_vec2 down = {-turn.y * height / 2, turn.x * height / 2};
    amc_vec2 center =
        amc_vec2_sub(pivot, amc_vec2_add(amc_vec2_scale(across, 2 * appearance->pivot.x),
                                         amc_vec2_scale(down, 2 * appearance->pivot.y * y_sign)));
    SDL_Color color = amc_premultiply(appearance->color);
    if (appearance->round && !texture) return amc_fill_ellipse(batch, center, across, down, color);

    amc_vec2 corners[4];
    amc_quad_about(center, across, down, corners);
    amc_uv_box white = {AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV};
    if (!texture) return amc_batch_quad(batch, NULL, corners, white, color);
    amc_texture_image *image = amc_texture_image_of(texture);
    if (!image) return false;
    const amc_sheet *sheet =
        amc_texture_image_level(image, batch->atlas, fabs(width), fabs(height));
    if (!sheet) batch->problem = AMC_OUT_OF_MEMORY;
    return sheet && amc_batch_quad(batch, sheet->region.page, corners,
                                   amc_sheet_uv(sheet, appearance->frame), color);
}
