/* The public calls that add a sprite. Those that take a sprite's handle are in sprite/. */
#include "renderer.h"

amc_sprite amc_sprite_add(amc_controlee owner, const amc_sprite_desc *desc) {
    static const amc_sprite_desc defaults;
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_EXTEND);
    amc_appearance appearance;
    return renderer && amc_appearance_of(__func__, &renderer->state->textures,
                                         desc ? desc : &defaults, &appearance)
               ? amc_sprite_create(__func__, &renderer->state->sprites, owner, &appearance)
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
    amc_appearance appearance;
    amc_controlee_node *object =
        amc_appearance_of(__func__, &renderer->state->textures, &sprite, &appearance)
            ? amc_controlee_create(__func__, manager, &controlee)
            : NULL;
    if (!object) return (amc_controlee){0};
    amc_controlee handle = {object->node.id};
    if (amc_sprite_create(__func__, &renderer->state->sprites, handle, &appearance).id)
        return handle;
    amc_node_remove(amc_app_world(renderer->app), &object->node);
    return (amc_controlee){0};
}
