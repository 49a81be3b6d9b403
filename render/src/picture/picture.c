#include "picture/picture.h"

#include "sprite/sprite.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

enum { LAYERS = 2 * AMC_MAX_LAYER + 1 };
_Static_assert(2 * LAYERS <= UINT16_MAX, "both spaces and the overlay have depths of 16 bits");

void amc_picture_begin(amc_picture *picture, amc_atlas *atlas, const amc_camera *camera,
                       amc_vec2 size, amc_vec2 window) {
    AMC_ASSERT(!picture->view);
    amc_batch_begin(&picture->batch, atlas, size);
    picture->sprites = picture->draw_calls = 0;

    /* The two ratios differ only by rounding, or in the replay of a window of another shape. */
    double density = fmin(size.x / window.x, size.y / window.y);
    picture->screen = (amc_view){.scale = {density, density}, .depth = LAYERS + AMC_MAX_LAYER};

    double zoom = amc_camera_current_zoom(camera, window) * density;
    picture->world = (amc_view){.origin = amc_camera_current_position(camera),
                                .origin_pixel = amc_vec2_scale(window, density / 2),
                                .scale = {zoom, -zoom},
                                .depth = AMC_MAX_LAYER};
}

static void begin_hook(amc_picture *picture) {
    picture->view = &picture->world;
    picture->layer = 0;
}

static void draw_sprite(amc_picture *picture, const amc_sprite_data *sprite,
                        const amc_controlee_node *owner) {
    const amc_appearance *appearance = &sprite->appearance;
    const amc_view *view = appearance->on_screen ? &picture->screen : &picture->world;
    picture->batch.depth = amc_view_depth(view, appearance->layer);
    if (owner->parent) {
        amc_transform in_world = amc_controlee_node_world(owner);
        picture->sprites += amc_appearance_draw(&picture->batch, view, appearance, &in_world);
    } else {
        picture->sprites +=
            amc_appearance_draw(&picture->batch, view, appearance, &owner->transform);
    }
}

static void draw_controlee(amc_picture *picture, const amc_world *world,
                           const amc_controlee_node *controlee) {
    if (controlee->hidden || (controlee->parent && !amc_controlee_node_visible(controlee))) return;
    AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
        if (control->node.class == &amc_sprite_class) {
            draw_sprite(picture, control->node.data, controlee);
        } else if (control->kind->desc.draw) {
            begin_hook(picture);
            amc_time_hook(world, &control->node, AMC_HOOK_DRAW);
            control->kind->desc.draw((amc_control){control->node.id});
            amc_time_hook(world, controlee->node.owner, AMC_HOOK_SPRITES);
        }
    }
}

static void draw_manager(amc_picture *picture, const amc_world *world,
                         const amc_manager_node *manager) {
    if (!manager->desc.draw && !manager->live_controlees) return;
    amc_time_drawing(world, manager);
    if (manager->desc.draw) {
        begin_hook(picture);
        amc_time_hook(world, &manager->node, AMC_HOOK_DRAW);
        manager->desc.draw((amc_manager){manager->node.id});
    }
    if (manager->live_controlees) amc_time_hook(world, &manager->node, AMC_HOOK_SPRITES);
    AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees)
        draw_controlee(picture, world, controlee);
}

void amc_picture_add_world(amc_picture *picture, amc_app *app) {
    AMC_ASSERT(amc_app_phase(app) == AMC_PHASE_DRAWING);
    const amc_app_desc *desc = amc_app_descriptor(app);
    const amc_world *world = amc_app_world(app);
    if (desc->draw) {
        begin_hook(picture);
        amc_time_hook(world, NULL, AMC_HOOK_DRAW);
        desc->draw(desc->user);
    }
    AMC_EACH_LIVE (amc_manager_node, manager, amc_world_managers(world))
        draw_manager(picture, world, manager);
    amc_time_no_hook(world);
    amc_time_drawing(world, NULL);
}

void amc_picture_begin_overlay(amc_picture *picture) {
    picture->view = &picture->screen;
    picture->layer = AMC_MAX_LAYER + 1;
}

void amc_picture_finish(amc_picture *picture) {
    amc_batch *batch = &picture->batch;
    picture->view = NULL;
    amc_batch_finish(batch);
    AMC_ASSERT(amc_atlas_is_valid(batch->atlas));
    for (size_t i = 0; i < batch->sections.count; i++)
        picture->draw_calls += !batch->sections.items[i].hook;
    if (batch->problem && !picture->has_warned) {
        amc_log(AMC_LOG_WARNING, "amc: part of a picture was left out: %s", batch->problem);
        picture->has_warned = true;
    }
}

bool amc_picture_check_complete(const char *function, const amc_picture *picture) {
    return !picture->batch.problem || amc_refuse(function, "%s", picture->batch.problem);
}
