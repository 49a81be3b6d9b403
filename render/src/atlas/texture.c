#include "renderer.h"

#include <amc/texture.h>

static amc_texture *find(const amc_renderer *renderer, const char *id) {
    const amc_table_entry *entry = amc_table_find(&renderer->textures, id, strlen(id));
    return entry ? entry->value : NULL;
}

/* Null when out of memory. */
static amc_texture *find_or_add(amc_renderer *renderer, const char *id) {
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &renderer->textures, id, strlen(id));
    if (!entry || entry->value) return entry ? entry->value : NULL;
    amc_texture *texture = calloc(1, sizeof *texture);
    if (!texture) {
        amc_table_remove(&renderer->textures, entry);
        return NULL;
    }
    texture->entry = entry;
    return entry->value = texture;
}

static void forget_if_unused(amc_renderer *renderer, amc_texture *texture) {
    if (texture->holders || texture->frame_count) return;
    amc_table_remove(&renderer->textures, texture->entry);
    free(texture);
}

amc_texture *amc_texture_hold(amc_texture *texture) {
    if (texture) texture->holders++;
    return texture;
}

void amc_texture_drop(amc_renderer *renderer, amc_texture *texture) {
    if (!texture) return;
    texture->holders--;
    forget_if_unused(renderer, texture);
}

bool amc_texture_check_frame(const char *function, const amc_texture *texture, int frame) {
    if (!texture) return !frame || amc_refuse(function, "frame is %d, with no texture", frame);
    return (frame >= 0 && frame < texture->frame_count) ||
           amc_refuse(function, "frame is %d; texture \"%s\" has %d, numbered from 0", frame,
                      texture->entry->key, texture->frame_count);
}

amc_texture *amc_texture_get(const char *function, const amc_renderer *renderer, const char *id,
                             int frame) {
    if (!amc_check_given(function, "id", id)) return NULL;
    amc_texture *texture = find(renderer, id);
    if (texture && texture->frame_count)
        return amc_texture_check_frame(function, texture, frame) ? texture : NULL;
    amc_log_refusal(function, "no texture has the id \"%s\"; load it with amc_texture_load", id);
    return NULL;
}

static void release_sheets(amc_renderer *renderer, amc_texture *texture, size_t first) {
    for (size_t i = first; i < AMC_TEXTURE_SIZES; i++)
        amc_atlas_release(&renderer->atlas, &texture->sheets[i].region);
}

static bool store(const char *function, amc_renderer *renderer, const amc_texture_desc *desc,
                  const amc_image *image) {
    const char *id = desc->id ? desc->id : desc->path;
    int columns = SDL_max(desc->columns, 1), rows = SDL_max(desc->rows, 1);
    if (image->width % columns || image->height % rows) {
        return amc_refuse(function, "\"%s\" is %d by %d pixels, which is not %d by %d equal frames",
                          id, image->width, image->height, columns, rows);
    }
    int width = image->width + 2 * columns, height = image->height + 2 * rows;
    if (SDL_max(width, height) > renderer->output.largest_texture) {
        return amc_refuse(function, "\"%s\" needs %d by %d pixels; this graphics card allows %d",
                          id, width, height, renderer->output.largest_texture);
    }

    /* The old image keeps its place until the new one has one. */
    amc_texture *texture = find_or_add(renderer, id);
    if (!texture) return amc_out_of_memory(function);
    amc_sheet *sheet = &texture->sheets[0];
    amc_region old;
    amc_region_transfer(&sheet->region, &old);
    if (!amc_sheet_cut(sheet, &renderer->atlas, image, columns, rows, desc->nearest)) {
        amc_region_transfer(&old, &sheet->region);
        forget_if_unused(renderer, texture);
        return amc_out_of_memory(function);
    }
    texture->frame_count = columns * rows;
    amc_atlas_release(&renderer->atlas, &old);
    release_sheets(renderer, texture, 1);
    return true;
}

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

bool amc_texture_load(const amc_texture_desc *desc) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !check_desc(__func__, desc)) return false;
    amc_image image = amc_image_of(desc->pixels, desc->width, desc->height);
    if (desc->path && !amc_image_read(__func__, desc->path, &image)) return false;
    bool stored = store(__func__, renderer, desc, &image);
    amc_image_free(&image);
    return stored;
}

bool amc_texture_unload(const char *id) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    amc_texture *texture = renderer ? amc_texture_get(__func__, renderer, id, 0) : NULL;
    if (!texture) return false;
    release_sheets(renderer, texture, 0);
    texture->frame_count = 0;
    forget_if_unused(renderer, texture);
    return true;
}

bool amc_texture_is_loaded(const char *id) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    const amc_texture *texture =
        renderer && amc_check_given(__func__, "id", id) ? find(renderer, id) : NULL;
    return texture && texture->frame_count;
}

static const amc_texture *get(const char *function, const char *id) {
    const amc_renderer *renderer = amc_renderer_get(function, AMC_READ);
    return renderer ? amc_texture_get(function, renderer, id, 0) : NULL;
}

amc_vec2 amc_texture_size(const char *id) {
    const amc_texture *texture = get(__func__, id);
    return texture ? amc_v2(texture->sheets[0].frame_width, texture->sheets[0].frame_height)
                   : amc_v2(0, 0);
}

int amc_texture_frame_count(const char *id) {
    const amc_texture *texture = get(__func__, id);
    return texture ? texture->frame_count : 0;
}
