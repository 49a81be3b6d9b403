#include "picture/picture.h"

#include "batch/shapes.h"
#include "sprite/sprite.h"
#include "tiles/tile_drawing.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

/* The bars reach this many pixels past the picture, whose size a lent renderer rounds down. */
static const double BAR_OVERHANG = 256;

void amc_picture_begin(amc_picture *picture, amc_atlas *atlas, const amc_camera *camera,
                       amc_vec2 size, amc_letterbox letterbox) {
    AMC_ASSERT(!picture->view);
    amc_batch_begin(&picture->batch, atlas, size);
    picture->batch.shown = letterbox.area;
    picture->sprites = picture->draw_calls = 0;
    amc_views_update(&picture->views, camera, letterbox);
}

void amc_picture_choose_layer(amc_picture *picture, bool on_screen, int layer) {
    picture->view = amc_views_of_layer(&picture->views, on_screen, layer);
    picture->layer = layer;
}

static void begin_hook(amc_picture *picture) {
    amc_picture_choose_layer(picture, false, 0);
}

/* Returns false only if the sprite is wholly outside the view. It carries a disc that holds the
 * sprite up through the parents. Where one is turned, the disc grows to hold every turn, so most of
 * a large world is culled without trigonometry. */
static inline bool may_be_visible(const amc_view *view, const amc_appearance *appearance,
                                  const amc_controlee_node *owner) {
    amc_vec2 center = owner->transform.position;
    double radius = amc_appearance_reach(appearance, owner->transform.scale);
    for (const amc_controlee_node *parent = owner->parent; parent; parent = parent->parent) {
        const amc_transform *outer = &parent->transform;
        center = amc_v2(center.x * outer->scale.x, center.y * outer->scale.y);
        radius *= SDL_max(fabs(outer->scale.x), fabs(outer->scale.y));
        if (outer->angle != 0) {
            radius += fabs(center.x) + fabs(center.y);
            center = amc_v2(0, 0);
        }
        center = amc_vec2_add(center, outer->position);
    }
    return amc_view_may_show(view, center, radius);
}

/* Returns a Controlee's transform in the world, but with its position as a pixel of the view. */
static inline amc_transform place(const amc_view *view, const amc_controlee_node *owner) {
    amc_transform at = owner->parent ? amc_controlee_node_world(owner) : owner->transform;
    at.position = owner->parent
                      ? amc_view_attached_pixel(view, amc_root_position(owner), at.position)
                      : amc_view_pixel(view, at.position);
    return at;
}

static void draw_sprite(amc_picture *picture, const amc_view *view,
                        const amc_appearance *appearance, const amc_controlee_node *owner) {
    amc_transform at = place(view, owner);
    picture->batch.depth = amc_view_depth(view, appearance->layer);
    picture->sprites +=
        amc_appearance_draw(&picture->batch, view, appearance, at.position, at.angle, at.scale);
}

static void draw_tile_layer(amc_picture *picture, const amc_tile_layer_data *layer,
                            const amc_controlee_node *owner) {
    const amc_view *view = amc_views_of_layer(&picture->views, false, layer->layer);
    amc_transform at = place(view, owner);
    picture->batch.depth = amc_view_depth(view, layer->layer);
    amc_tile_layer_draw(&picture->batch, view, layer, at.position, at.angle, at.scale);
}

static bool is_hidden_by_parent(const amc_controlee_node *controlee) {
    return controlee->parent && !amc_controlee_node_visible(controlee->parent);
}

static void draw_controlee(amc_picture *picture, const amc_world *world,
                           const amc_controlee_node *controlee) {
    if (controlee->hidden) return;
    AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
        if (control->node.class == &amc_sprite_class) {
            const amc_appearance *appearance = &((amc_sprite_data *)control->node.data)->appearance;
            const amc_view *view =
                amc_views_of_layer(&picture->views, appearance->on_screen, appearance->layer);
            if (may_be_visible(view, appearance, controlee) && !is_hidden_by_parent(controlee))
                draw_sprite(picture, view, appearance, controlee);
        } else if (control->node.class == &amc_tile_layer_class) {
            if (!is_hidden_by_parent(controlee))
                draw_tile_layer(picture, control->node.data, controlee);
        } else if (control->kind->desc.draw && !is_hidden_by_parent(controlee)) {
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

static void add_bar(amc_batch *batch, double left, double top, double right, double bottom) {
    amc_vec2 corners[] = {{left, top}, {right, top}, {right, bottom}, {left, bottom}};
    amc_batch_quad(batch, NULL, corners, AMC_WHITE_BOX, amc_premultiply(AMC_BLACK));
}

/* Bars that are drawn on top clip the picture on every output, and leave a lent renderer's own
 * clipping alone. One that lies outside the picture is culled. */
void amc_picture_begin_overlay(amc_picture *picture) {
    amc_batch *batch = &picture->batch;
    picture->view = &picture->views.overlay;
    picture->layer = 0;
    batch->depth = amc_view_depth(picture->view, 0);
    batch->shown = (amc_bounds){{0, 0}, batch->size};

    amc_bounds area = picture->views.letterbox.area;
    double low = -BAR_OVERHANG;
    amc_vec2 high = {batch->size.x + BAR_OVERHANG, batch->size.y + BAR_OVERHANG};
    add_bar(batch, low, low, high.x, area.min.y);
    add_bar(batch, low, area.max.y, high.x, high.y);
    add_bar(batch, low, low, area.min.x, high.y);
    add_bar(batch, area.max.x, low, high.x, high.y);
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
