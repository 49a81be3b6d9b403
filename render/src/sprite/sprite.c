#include "sprite/sprite.h"

static void removed(amc_app *app, amc_node *node) {
    amc_sprite_record *sprite = node->data;
    amc_list_unlink(&amc_owner_of(node)->sprites, &sprite->link);
    if (sprite->animator) amc_node_remove(amc_app_world(app), sprite->animator);
}

static void release(amc_app *app, amc_node *node) {
    amc_renderer *renderer = amc_renderer_of(app);
    amc_sprite_record *sprite = node->data;
    amc_texture_drop(renderer, sprite->look.texture);
    amc_pool_release(&renderer->sprites, sprite);
}

const amc_class amc_sprite_class = {.noun = "sprite", .removed = removed, .release = release};

static amc_sprite_record *get(const char *function, amc_sprite sprite, amc_access access) {
    const amc_node *node =
        amc_node_get(function, AMC_CONTROL, &amc_sprite_class, sprite.id, access);
    return node ? node->data : NULL;
}

static amc_sprite attach(const char *function, amc_renderer *renderer, amc_controlee owner,
                         const amc_look *look) {
    amc_sprite_record *sprite = amc_pool_take(&renderer->sprites);
    if (!sprite) {
        amc_out_of_memory(function);
        return (amc_sprite){0};
    }
    amc_control_desc desc = {.name = "sprite", .data = AMC_BORROW(sprite)};
    const amc_control_node *control = amc_control_create(function, owner, &desc, &amc_sprite_class);
    if (!control) {
        amc_pool_release(&renderer->sprites, sprite);
        return (amc_sprite){0};
    }
    sprite->look = *look;
    amc_texture_hold(look->texture);
    sprite->handle = (amc_sprite){control->node.id};
    amc_list_append(&amc_owner_of(&control->node)->sprites, &sprite->link);
    return sprite->handle;
}

amc_sprite amc_sprite_add(amc_controlee owner, const amc_sprite_desc *desc) {
    static const amc_sprite_desc defaults;
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_EXTEND);
    amc_look look;
    return renderer && amc_look_of(__func__, renderer, desc ? desc : &defaults, &look)
               ? attach(__func__, renderer, owner, &look)
               : (amc_sprite){0};
}

amc_controlee amc_object_add(amc_manager manager, const amc_object_desc *desc) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_EXTEND);
    if (!renderer || !amc_check_given(__func__, "desc", desc)) return (amc_controlee){0};
    amc_sprite_desc sprite = {.texture = desc->texture,
                              .size = {desc->width, desc->height},
                              .color = desc->color,
                              .layer = desc->layer};
    amc_controlee_desc controlee = {
        .name = desc->name, .position = {desc->x, desc->y}, .data = desc->data};
    amc_look look;
    amc_controlee_node *object = amc_look_of(__func__, renderer, &sprite, &look)
                                     ? amc_controlee_create(__func__, manager, &controlee)
                                     : NULL;
    if (!object) return (amc_controlee){0};
    amc_controlee handle = {object->node.id};
    if (attach(__func__, renderer, handle, &look).id) return handle;
    amc_node_remove(amc_app_world(renderer->app), &object->node);
    return (amc_controlee){0};
}

bool amc_sprite_remove(amc_sprite sprite) {
    return amc_node_remove_handle(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id);
}

amc_sprite amc_sprite_of(amc_controlee controlee) {
    const amc_controlee_node *owner =
        amc_node_get(__func__, AMC_CONTROLEE, NULL, controlee.id, AMC_READ);
    if (!owner || !owner->sprites.first) return (amc_sprite){0};
    return AMC_MEMBER(owner->sprites.first, amc_sprite_record, link)->handle;
}

amc_controlee amc_sprite_owner(amc_sprite sprite) {
    const amc_node *node =
        amc_node_get(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id, AMC_READ);
    return (amc_controlee){node ? node->owner->id : 0};
}

bool amc_sprite_is_alive(amc_sprite sprite) {
    return amc_node_is_alive(__func__, AMC_CONTROL, &amc_sprite_class, sprite.id);
}

void amc_sprite_show(amc_renderer *renderer, amc_sprite_record *sprite, amc_texture *texture,
                     int frame) {
    amc_texture *old = sprite->look.texture;
    sprite->look.texture = amc_texture_hold(texture);
    sprite->look.frame = frame;
    amc_texture_drop(renderer, old);
}

bool amc_sprite_set_texture(amc_sprite sprite, const char *texture, int frame) {
    amc_sprite_record *record = get(__func__, sprite, AMC_CHANGE);
    if (!record) return false;
    amc_renderer *renderer = amc_renderer_of(amc_current_app());
    amc_look look;
    if (!amc_look_of(__func__, renderer, &(amc_sprite_desc){texture, frame}, &look)) return false;
    amc_animation_stop(record);
    amc_sprite_show(renderer, record, look.texture, frame);
    return true;
}

bool amc_sprite_set_size(amc_sprite sprite, amc_vec2 size) {
    amc_sprite_record *record = get(__func__, sprite, AMC_CHANGE);
    if (!record || !amc_check_vector(__func__, "size", size, AMC_MAX_COORDINATE)) return false;
    record->look.size = size;
    return true;
}

bool amc_sprite_set_pivot(amc_sprite sprite, amc_vec2 pivot) {
    amc_sprite_record *record = get(__func__, sprite, AMC_CHANGE);
    if (!record || !amc_check_vector(__func__, "pivot", pivot, AMC_MAX_COORDINATE)) return false;
    record->look.pivot = pivot;
    return true;
}

bool amc_sprite_set_color(amc_sprite sprite, amc_color color) {
    amc_sprite_record *record = get(__func__, sprite, AMC_CHANGE);
    if (record) record->look.color = color;
    return record != NULL;
}

bool amc_sprite_set_layer(amc_sprite sprite, int layer) {
    amc_sprite_record *record = get(__func__, sprite, AMC_CHANGE);
    if (!record || !amc_check_magnitude(__func__, "layer", layer, AMC_MAX_LAYER)) return false;
    record->look.layer = layer;
    return true;
}

amc_sprite_desc amc_sprite_describe(amc_sprite sprite) {
    const amc_sprite_record *record = get(__func__, sprite, AMC_READ);
    if (!record) return (amc_sprite_desc){0};
    const amc_look *look = &record->look;
    return (amc_sprite_desc){.texture = look->texture ? look->texture->entry->key : NULL,
                             .frame = look->frame,
                             .size = look->size,
                             .pivot = look->pivot,
                             .color = look->color,
                             .layer = look->layer,
                             .round = look->round && !look->texture,
                             .on_screen = look->on_screen};
}
