#include "sprite/sprite.h"

enum { LAYERS = 2 * AMC_MAX_LAYER + 1 };

static void set_views(amc_renderer *renderer, amc_vec2 size) {
    amc_vec2 window = amc_app_window_size(renderer->app);
    /* The two differ only by rounding, or in the replay of a window of another shape. */
    double density = fmin(size.x / window.x, size.y / window.y);
    amc_picture *picture = &renderer->picture;
    picture->screen = (amc_view){.scale = {density, density}, .depth = LAYERS + AMC_MAX_LAYER};

    double zoom = amc_camera_current_zoom(renderer) * density;
    picture->world = (amc_view){.origin = amc_camera_current_position(renderer),
                                .origin_pixel = amc_vec2_scale(window, density / 2),
                                .scale = {zoom, -zoom},
                                .depth = AMC_MAX_LAYER};
}

static void begin_hook(amc_picture *picture) {
    picture->view = &picture->world;
    picture->layer = 0;
}

static void draw_controlee(amc_renderer *renderer, const amc_controlee_node *controlee) {
    if (controlee->hidden || (controlee->parent && !amc_controlee_node_visible(controlee))) return;
    AMC_EACH_LIVE (amc_control_node, control, controlee->controls) {
        if (control->node.class == &amc_sprite_class) {
            amc_sprite_draw(renderer, control->node.data, controlee);
        } else if (control->kind->desc.draw) {
            begin_hook(&renderer->picture);
            control->kind->desc.draw((amc_control){control->node.id});
        }
    }
}

static void draw_world(amc_renderer *renderer) {
    amc_app *app = renderer->app;
    begin_hook(&renderer->picture);
    if (amc_app_descriptor(app)->draw) amc_app_descriptor(app)->draw(amc_app_descriptor(app)->user);
    AMC_EACH_LIVE (amc_manager_node, manager, amc_world_managers(amc_app_world(app))) {
        begin_hook(&renderer->picture);
        if (manager->desc.draw) manager->desc.draw((amc_manager){manager->node.id});
        AMC_EACH_LIVE (amc_controlee_node, controlee, manager->controlees)
            draw_controlee(renderer, controlee);
    }
}

static void paint_text(void *user, amc_vec2 at, const char *text, amc_color color) {
    (void)user;
    amc_draw_text(&(amc_text_desc){at, .size = AMC_OVERLAY_TEXT_SIZE, .color = color}, "%s", text);
}

/* On a layer above all of the user's. */
static void draw_overlay(amc_renderer *renderer) {
    renderer->picture.view = &renderer->picture.screen;
    renderer->picture.layer = AMC_MAX_LAYER + 1;
    amc_painter painter = amc_draw_painter();
    amc_app_paint_overlay(renderer->app, &painter, paint_text);
}

void amc_picture_compose(amc_renderer *renderer, amc_vec2 size) {
    amc_picture *picture = &renderer->picture;
    amc_batch *batch = &picture->batch;
    amc_fonts_trim(&renderer->fonts, &renderer->atlas);
    amc_batch_begin(batch, size);
    set_views(renderer, size);
    renderer->display.sprites = renderer->display.draw_calls = 0;

    if (!renderer->removed) {
        draw_world(renderer);
        draw_overlay(renderer);
    }
    picture->view = NULL;

    amc_batch_finish(batch, &renderer->atlas);
    for (size_t i = 0; i < batch->sections.count; i++)
        renderer->display.draw_calls += !batch->sections.items[i].hook;
    if (batch->problem && !picture->has_warned) {
        amc_log(AMC_LOG_WARNING, "amc: part of a picture was left out: %s", batch->problem);
        picture->has_warned = true;
    }
}

amc_renderer *amc_picture_get(const char *function) {
    amc_renderer *renderer = amc_renderer_get(function, AMC_READ);
    if (!renderer) return NULL;
    amc_picture *picture = &renderer->picture;
    if (!picture->view) {
        amc_log_refusal(function, "it belongs in the draw hook of a Control, a Manager or the "
                                  "Application");
        return NULL;
    }
    picture->batch.depth = amc_view_depth(picture->view, picture->layer);
    return renderer;
}

bool amc_picture_is_whole(const char *function, const amc_picture *picture) {
    return !picture->batch.problem || amc_refuse(function, "%s", picture->batch.problem);
}
