#include "texture/texture.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

#include <string.h>

amc_texture *amc_texture_find(const amc_textures *textures, const char *id) {
    const amc_table_entry *entry = amc_table_find(&textures->by_id, id, strlen(id));
    amc_texture *texture = entry ? entry->value : NULL;
    return texture && texture->frame_count ? texture : NULL;
}

/* Returns the texture of that id, loaded or not, and makes one if there is none. Returns null when
 * out of memory. */
static amc_texture *find_or_add(amc_textures *textures, const char *id) {
    amc_table_entry *entry = amc_table_insert(textures->heap, &textures->by_id, id, strlen(id));
    if (!entry || entry->value) return entry ? entry->value : NULL;
    amc_texture *texture = amc_allocate(textures->heap, sizeof *texture);
    if (!texture) {
        amc_table_remove(&textures->by_id, entry);
        return NULL;
    }
    texture->owner = textures;
    texture->entry = entry;
    return entry->value = texture;
}

static void free_if_unused(amc_texture *texture) {
    if (texture->references || texture->frame_count) return;
    amc_table_remove(&texture->owner->by_id, texture->entry);
    amc_free(texture);
}

amc_texture *amc_texture_retain(amc_texture *texture) {
    if (texture) texture->references++;
    return texture;
}

void amc_texture_release(amc_texture *texture) {
    if (!texture) return;
    AMC_ASSERT(texture->references > 0);
    texture->references--;
    free_if_unused(texture);
}

bool amc_texture_check_frame(const char *function, const amc_texture *texture, int frame) {
    if (!texture) return !frame || amc_refuse(function, "frame is %d, with no texture", frame);
    return (frame >= 0 && frame < texture->frame_count) ||
           amc_refuse(function, "frame is %d; texture \"%s\" has %d, numbered from 0", frame,
                      texture->entry->key, texture->frame_count);
}

amc_texture *amc_texture_get(const char *function, const amc_textures *textures, const char *id,
                             int frame) {
    if (!amc_check_given(function, "id", id)) return NULL;
    amc_texture *texture = amc_texture_find(textures, id);
    if (texture) return amc_texture_check_frame(function, texture, frame) ? texture : NULL;
    amc_log_refusal(function, "no texture has the id \"%s\"; load it with amc_texture_load", id);
    return NULL;
}

static void clear(amc_texture *texture) {
    amc_free(texture->image);
    texture->image = NULL;
    amc_free(texture->frame_sizes);
    texture->frame_sizes = NULL;
    texture->frame_count = 0;
}

/* Returns the sizes of a descriptor's listed frames, or null when out of memory. */
static SDL_Point *copy_sizes(amc_heap *heap, const amc_texture_desc *desc) {
    SDL_Point *sizes = amc_allocate(heap, desc->frame_count * sizeof *sizes);
    for (size_t i = 0; sizes && i < desc->frame_count; i++)
        sizes[i] = (SDL_Point){desc->frames[i].width, desc->frames[i].height};
    return sizes;
}

bool amc_textures_store(amc_textures *textures, amc_atlas *atlas, const amc_texture_desc *desc,
                        const amc_image *pixels, amc_layout *layout) {
    amc_texture *texture = find_or_add(textures, desc->id);
    if (!texture) return false;
    SDL_Point *sizes = desc->frames ? copy_sizes(textures->heap, desc) : NULL;
    amc_texture_image *image =
        sizes || !desc->frames ? amc_texture_image_new(textures->heap, atlas, pixels, desc, layout)
                               : NULL;
    if (!image) {
        amc_free(sizes);
        free_if_unused(texture);
        return false;
    }
    clear(texture);
    amc_image_rect first = amc_frame_source(desc, 0);
    texture->frame_count = (int)desc->frame_count;
    texture->frame_size = (SDL_Point){first.width, first.height};
    texture->frame_sizes = sizes;
    texture->image = image;
    return true;
}

void amc_textures_unload(amc_texture *texture) {
    clear(texture);
    free_if_unused(texture);
}

static void free_texture(void *value) {
    amc_texture *texture = value;
    AMC_ASSERT(texture->references == 0);
    clear(texture);
    amc_free(texture);
}

void amc_textures_free(amc_textures *textures) {
    amc_table_free(&textures->by_id, free_texture);
}
