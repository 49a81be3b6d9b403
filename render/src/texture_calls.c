/* The public calls of <amc/texture.h>. */
#include "renderer.h"

static bool check_desc(const char *function, const amc_texture_desc *desc) {
    if (!amc_check_given(function, "desc", desc) ||
        !amc_check_optional(function, "columns", desc->columns, 1, AMC_MAX_SHEET_SIDE) ||
        !amc_check_optional(function, "rows", desc->rows, 1, AMC_MAX_SHEET_SIDE)) {
        return false;
    }
    if (!desc->path == !desc->pixels)
        return amc_refuse(function, "exactly one of path and pixels must be given");
    return desc->path ||
           (amc_check_given(function, "id", desc->id) &&
            amc_check_range(function, "width", desc->width, 1, AMC_MAX_TEXTURE_SIZE) &&
            amc_check_range(function, "height", desc->height, 1, AMC_MAX_TEXTURE_SIZE));
}

static amc_texture_desc with_defaults(amc_texture_desc desc) {
    if (!desc.id) desc.id = desc.path;
    if (!desc.columns) desc.columns = 1;
    if (!desc.rows) desc.rows = 1;
    return desc;
}

/* `largest` is the most pixels that the graphics card allows on a side of a texture. */
static bool check_image(const char *function, const amc_texture_desc *desc, const amc_image *image,
                        int largest) {
    if (image->width % desc->columns || image->height % desc->rows) {
        return amc_refuse(function, "\"%s\" is %d by %d pixels, which is not %d by %d equal frames",
                          desc->id, image->width, image->height, desc->columns, desc->rows);
    }
    int width = image->width + 2 * desc->columns, height = image->height + 2 * desc->rows;
    return SDL_max(width, height) <= largest ||
           amc_refuse(function, "\"%s\" needs %d by %d pixels; this graphics card allows %d",
                      desc->id, width, height, largest);
}

bool amc_texture_load(const amc_texture_desc *desc) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !check_desc(__func__, desc)) return false;
    amc_texture_desc filled = with_defaults(*desc);
    amc_image image = amc_image_of(desc->pixels, desc->width, desc->height);
    if (desc->path && !amc_image_read(__func__, desc->path, &image)) return false;
    bool stored =
        check_image(__func__, &filled, &image, renderer->output.largest_texture) &&
        (amc_textures_store(&renderer->state->textures, &renderer->images, &filled, &image) ||
         amc_out_of_memory(__func__));
    amc_image_free(&image);
    return stored;
}

bool amc_texture_unload(const char *id) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    amc_texture *texture =
        renderer ? amc_texture_get(__func__, &renderer->state->textures, id, 0) : NULL;
    if (texture) amc_textures_unload(texture, &renderer->images);
    return texture != NULL;
}

bool amc_texture_is_loaded(const char *id) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer && amc_check_given(__func__, "id", id) &&
           amc_texture_find(&renderer->state->textures, id);
}

static const amc_texture *get(const char *function, const char *id) {
    const amc_renderer *renderer = amc_renderer_get(function, AMC_READ);
    return renderer ? amc_texture_get(function, &renderer->state->textures, id, 0) : NULL;
}

amc_vec2 amc_texture_size(const char *id) {
    const amc_texture *texture = get(__func__, id);
    return texture ? amc_v2(texture->frame_width, texture->frame_height) : amc_v2(0, 0);
}

int amc_texture_frame_count(const char *id) {
    const amc_texture *texture = get(__func__, id);
    return texture ? texture->frame_count : 0;
}
