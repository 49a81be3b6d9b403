/* The public calls of <amc/texture.h>. */
#include "renderer.h"

#include <string.h>

static bool check_desc(const char *function, const amc_texture_desc *desc) {
    if (!amc_check_given(function, "desc", desc) || !amc_frames_check(function, desc)) return false;
    if (!desc->path == !desc->pixels)
        return amc_refuse(function, "exactly one of path and pixels must be given");
    return desc->path ||
           (amc_check_given(function, "id", desc->id) &&
            amc_check_range(function, "width", desc->width, 1, AMC_MAX_TEXTURE_SIZE) &&
            amc_check_range(function, "height", desc->height, 1, AMC_MAX_TEXTURE_SIZE));
}

static bool check_card(const char *function, const amc_output *output, const char *id,
                       const amc_layout *layout) {
    return SDL_max(layout->width, layout->height) <= output->largest_texture ||
           amc_refuse(function, "\"%s\" needs %d by %d pixels; this graphics card allows %d", id,
                      layout->width, layout->height, output->largest_texture);
}

static bool store(const char *function, amc_renderer *renderer, amc_texture_desc desc,
                  const amc_image *image) {
    if (!desc.id) desc.id = desc.path;
    if (!amc_frames_resolve(function, &desc, image)) return false;
    amc_layout layout = amc_layout_of(&desc);
    if (!layout.frames) return amc_out_of_memory(function);
    bool stored =
        check_card(function, &renderer->output, desc.id, &layout) &&
        (amc_textures_store(&renderer->state->textures, &renderer->atlas, &desc, image, &layout) ||
         amc_out_of_memory(function));
    amc_layout_free(&layout);
    return stored;
}

bool amc_texture_load(const amc_texture_desc *desc) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !check_desc(__func__, desc)) return false;
    amc_image image = amc_image_of(desc->pixels, desc->width, desc->height);
    if (desc->path && !amc_image_read(__func__, desc->path, &image)) return false;
    bool stored = store(__func__, renderer, *desc, &image);
    amc_image_free(&image);
    return stored;
}

bool amc_texture_unload(const char *id) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    amc_texture *texture =
        renderer ? amc_texture_get(__func__, &renderer->state->textures, id, 0) : NULL;
    if (texture) amc_textures_unload(texture);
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
    return texture ? amc_v2(texture->frame_size.x, texture->frame_size.y) : amc_v2(0, 0);
}

int amc_texture_frame_count(const char *id) {
    const amc_texture *texture = get(__func__, id);
    return texture ? texture->frame_count : 0;
}

/* An image that was set upright, or has gaps between its rows, is copied for the reader. */
static bool give_pixels(const char *function, const amc_image *image,
                        amc_addon_image_reader *reader, void *user) {
    if (image->across == 4 && image->down == (ptrdiff_t)image->width * 4)
        return reader(image->top_left, image->width, image->height, user);
    uint8_t *packed = malloc((size_t)image->width * (size_t)image->height * 4), *next = packed;
    if (!packed) return amc_out_of_memory(function);
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, next += 4)
            memcpy(next, image->top_left + y * image->down + x * image->across, 4);
    }
    bool read = reader(packed, image->width, image->height, user);
    free(packed);
    return read;
}

amc_vec2 amc_addon_read_image(const char *function, const char *path,
                              amc_addon_image_reader *reader, void *user) {
    amc_image image = {0};
    if (!amc_check_given(__func__, "function", function) ||
        !amc_check_given(function, "path", path)) {
        return amc_v2(0, 0);
    }
    bool read = reader ? amc_image_read(function, path, &image) &&
                             give_pixels(function, &image, reader, user)
                       : amc_image_measure(function, path, &image);
    amc_image_free(&image);
    return read ? amc_v2(image.width, image.height) : amc_v2(0, 0);
}
