#include "sprite/sprite.h"

#include <amc/internal/error.h>

static void removed(amc_app *app, amc_node *node) {
    amc_sprite_data *sprite = node->data;
    amc_list_unlink(&amc_owner_of(node)->sprites, &sprite->link);
    if (sprite->animation) amc_node_remove(amc_app_world(app), sprite->animation);
}

static void release(amc_app *app, amc_node *node) {
    (void)app;
    amc_sprite_data *sprite = node->data;
    amc_texture_release(sprite->appearance.texture);
    amc_pool_release(&sprite->shared->pool, sprite);
}

static amc_color *color_of(amc_node *node) {
    amc_sprite_data *sprite = node->data;
    return &sprite->appearance.color;
}

const amc_class amc_sprite_class = {
    .noun = "sprite", .removed = removed, .release = release, .color = color_of};

static amc_sprite_data *get(const char *function, amc_sprite sprite, amc_access access) {
    const amc_node *node =
        amc_node_get(function, AMC_CONTROL, &amc_sprite_class, sprite.id, access);
    return node ? node->data : NULL;
}

amc_sprite amc_sprite_create(const char *function, amc_sprites *sprites, amc_controlee owner,
                             const amc_appearance *appearance) {
    amc_sprite_data *sprite = amc_pool_take(&sprites->pool);
    if (!sprite) {
        amc_out_of_memory(function);
        return (amc_sprite){0};
    }
    amc_control_desc desc = {.name = "sprite", .data = AMC_BORROW(sprite)};
    const amc_control_node *control = amc_control_create(function, owner, &desc, &amc_sprite_class);
    if (!control) {
        amc_pool_release(&sprites->pool, sprite);
        return (amc_sprite){0};
    }
    sprite->appearance = *appearance;
    amc_texture_retain(appearance->texture);
    sprite->shared = sprites;
    sprite->handle = (amc_sprite){control->node.id};
    amc_list_append(&amc_owner_of(&control->node)->sprites, &sprite->link);
    return sprite->handle;
}

bool amc_sprite_remove(amc_sprite sprite) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id);
}

amc_sprite amc_sprite_of(amc_controlee controlee) {
    const amc_controlee_node *owner =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    if (!owner || !owner->sprites.first) return (amc_sprite){0};
    return AMC_MEMBER(owner->sprites.first, amc_sprite_data, link)->handle;
}

amc_controlee amc_sprite_owner(amc_sprite sprite) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_READ);
    return (amc_controlee){node ? node->owner->id : 0};
}

bool amc_sprite_is_alive(amc_sprite sprite) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id);
}

void amc_sprite_show(amc_sprite_data *sprite, amc_texture *texture, int frame) {
    amc_texture *old = sprite->appearance.texture;
    sprite->appearance.texture = amc_texture_retain(texture);
    sprite->appearance.frame = frame;
    if (texture != old) sprite->appearance.sized_frame = frame;
    amc_texture_release(old);
}

bool amc_sprite_set_texture(amc_sprite sprite, const char *texture, int frame) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (!data) return false;
    amc_appearance appearance;
    if (!amc_appearance_of(__func__, data->shared->textures, &(amc_sprite_desc){texture, frame},
                           &appearance))
        return false;
    amc_animation_stop(data);
    amc_sprite_show(data, appearance.texture, frame);
    return true;
}

bool amc_sprite_set_size(amc_sprite sprite, amc_vec2 size) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (!data || !amc_check_vector(__func__, "size", size, AMC_MAX_COORDINATE)) return false;
    data->appearance.size = size;
    data->appearance.sized_frame = data->appearance.frame;
    return true;
}

bool amc_sprite_set_pivot(amc_sprite sprite, amc_vec2 pivot) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (!data || !amc_check_vector(__func__, "pivot", pivot, AMC_MAX_COORDINATE)) return false;
    data->appearance.pivot = pivot;
    return true;
}

bool amc_sprite_set_color(amc_sprite sprite, amc_color color) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (data) data->appearance.color = color;
    return data != NULL;
}

bool amc_sprite_set_flash(amc_sprite sprite, double flash) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (!data || !amc_check_range(__func__, "flash", flash, 0, 1)) return false;
    data->appearance.flash = flash;
    return true;
}

bool amc_sprite_set_layer(amc_sprite sprite, int layer) {
    amc_sprite_data *data = get(__func__, sprite, AMC_CHANGE);
    if (!data || !amc_check_magnitude(__func__, "layer", layer, AMC_MAX_LAYER)) return false;
    data->appearance.layer = layer;
    return true;
}

amc_sprite_desc amc_sprite_describe(amc_sprite sprite) {
    const amc_sprite_data *data = get(__func__, sprite, AMC_READ);
    if (!data) return (amc_sprite_desc){0};
    const amc_appearance *appearance = &data->appearance;
    return (amc_sprite_desc){.texture =
                                 appearance->texture ? appearance->texture->entry->key : NULL,
                             .frame = appearance->frame,
                             .size = amc_appearance_size(appearance),
                             .pivot = appearance->pivot,
                             .color = appearance->color,
                             .layer = appearance->layer,
                             .round = appearance->round && !appearance->texture,
                             .on_screen = appearance->on_screen,
                             .additive = appearance->additive,
                             .flash = appearance->flash};
}
