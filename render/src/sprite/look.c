/* How a sprite looks, and the triangles that show it. */
#include "picture/shapes.h"
#include "sprite/sprite.h"

static amc_vec2 size_of(amc_vec2 asked, const amc_texture *texture) {
    double aspect =
        texture ? (double)texture->sheets[0].frame_width / texture->sheets[0].frame_height : 1;
    if (asked.x != 0) return amc_v2(asked.x, asked.y != 0 ? asked.y : fabs(asked.x) / aspect);
    double height = asked.y != 0 ? asked.y : 1;
    return amc_v2(fabs(height) * aspect, height);
}

bool amc_look_of(const char *function, const amc_renderer *renderer, const amc_sprite_desc *desc,
                 amc_look *look) {
    if (!amc_check_vector(function, "size", desc->size, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "pivot", desc->pivot, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(function, "layer", desc->layer, AMC_MAX_LAYER)) {
        return false;
    }
    if (desc->texture && desc->round)
        return amc_refuse(function, "round is in place of a texture; give only one of them");
    amc_texture *texture =
        desc->texture ? amc_texture_get(function, renderer, desc->texture, desc->frame) : NULL;
    if (desc->texture ? !texture : !amc_texture_check_frame(function, NULL, desc->frame))
        return false;
    *look = (amc_look){.texture = texture,
                       .size = size_of(desc->size, texture),
                       .pivot = desc->pivot,
                       .color = desc->color ? desc->color : AMC_WHITE,
                       .frame = desc->frame,
                       .layer = desc->layer,
                       .round = desc->round,
                       .on_screen = desc->on_screen};
    return true;
}

/* False if none of it is in the picture. */
static inline bool draw_look(amc_renderer *renderer, const amc_view *view, const amc_look *look,
                             const amc_transform *transform) {
    amc_batch *batch = &renderer->picture.batch;
    amc_texture *texture = look->texture;
    double width = look->size.x * transform->scale.x * view->scale.x;
    double height = look->size.y * transform->scale.y * view->scale.x;
    if (width == 0 || height == 0 || !(look->color & 255) ||
        (texture && look->frame >= texture->frame_count)) {
        return false;
    }

    /* At any angle, so that most of a large world is culled without trigonometry. */
    amc_vec2 pivot = amc_view_pixel(view, transform->position);
    double reach =
        fabs(width) * (0.5 + fabs(look->pivot.x)) + fabs(height) * (0.5 + fabs(look->pivot.y)) + 1;
    if (!amc_batch_shows(batch, amc_v2(pivot.x - reach, pivot.y - reach),
                         amc_v2(pivot.x + reach, pivot.y + reach))) {
        return false;
    }

    double sine = 0, cosine = 1, y_sign = view->scale.y < 0 ? -1 : 1;
    if (transform->angle != 0) sincos(transform->angle * y_sign, &sine, &cosine);
    amc_vec2 across = {cosine * width / 2, sine * width / 2};
    amc_vec2 down = {-sine * height / 2, cosine * height / 2};
    amc_vec2 center =
        amc_vec2_sub(pivot, amc_vec2_add(amc_vec2_scale(across, 2 * look->pivot.x),
                                         amc_vec2_scale(down, 2 * look->pivot.y * y_sign)));
    SDL_Color color = amc_premultiply(look->color);
    if (look->round && !texture) return amc_fill_ellipse(batch, center, across, down, color);

    amc_vec2 corners[4];
    amc_quad_about(center, across, down, corners);
    amc_uv_box white = {AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV, AMC_WHITE_UV};
    if (!texture) return amc_batch_quad(batch, NULL, corners, white, color);
    const amc_sheet *sheet =
        amc_texture_sheet(texture, &renderer->atlas, fabs(width), fabs(height));
    if (!sheet) batch->problem = AMC_OUT_OF_MEMORY;
    return sheet && amc_batch_quad(batch, sheet->region.page, corners,
                                   amc_sheet_uv(sheet, look->frame), color);
}

void amc_sprite_draw(amc_renderer *renderer, const amc_sprite_record *sprite,
                     const amc_controlee_node *owner) {
    amc_picture *picture = &renderer->picture;
    const amc_view *view = sprite->look.on_screen ? &picture->screen : &picture->world;
    amc_transform transform = owner->parent ? amc_controlee_node_world(owner) : owner->transform;
    picture->batch.depth = amc_view_depth(view, sprite->look.layer);
    renderer->display.sprites += draw_look(renderer, view, &sprite->look, &transform);
}

bool amc_draw_sprite(const amc_sprite_desc *desc, amc_vec2 position, double angle) {
    amc_renderer *renderer = amc_picture_get(__func__);
    amc_look look;
    if (!renderer || !amc_check_given(__func__, "desc", desc) ||
        !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE) ||
        !amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE) ||
        !amc_look_of(__func__, renderer, desc, &look)) {
        return false;
    }
    amc_picture *picture = &renderer->picture;
    amc_transform transform = {position, angle, {1, 1}};
    renderer->display.sprites += draw_look(renderer, picture->view, &look, &transform);
    return amc_picture_is_whole(__func__, picture);
}
