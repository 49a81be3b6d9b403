/* The renderer as a Manager, and as the Application's display. */
#include "sprite/sprite.h"

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 600 };

static const amc_color DEFAULT_BACKGROUND = 0x1B212CFF;

/* With a lent renderer these three are the host's to do. */
static void poll_window(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    if (renderer->window.sdl) amc_devices_poll(renderer);
}

static void draw(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    if (renderer->window.sdl) amc_output_draw(renderer);
}

static void present(amc_display *display) {
    const amc_renderer *renderer = (amc_renderer *)display;
    if (renderer->window.sdl) SDL_RenderPresent(renderer->window.renderer);
}

static bool screenshot(amc_display *display, const char *path) {
    return amc_output_screenshot((amc_renderer *)display, path);
}

static void destroy(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    amc_batch_free(&renderer->picture.batch);
    amc_pool_free(&renderer->sprites);
    amc_fonts_free(&renderer->fonts);
    amc_table_free(&renderer->textures, free);
    amc_atlas_free(&renderer->atlas);
    amc_output_free(&renderer->output);
    amc_pads_close(&renderer->devices.pads);
    amc_window_close(&renderer->window);
    free(renderer);
}

amc_renderer *amc_renderer_get(const char *function, amc_access access) {
    const amc_app *app = amc_app_get(function, access);
    if (!app) return NULL;
    if (amc_app_display(app) && amc_app_display(app)->destroy == destroy)
        return amc_renderer_of(app);
    amc_log_refusal(function, "there is no renderer; call amc_renderer_add in initialize");
    return NULL;
}

static void removed(amc_app *app, amc_node *node) {
    (void)node;
    amc_renderer_of(app)->removed = true;
}

static void late_update(amc_manager self, double dt) {
    (void)self;
    amc_camera_advance(amc_renderer_of(amc_current_app()), dt);
}

static void updated(amc_display *display) {
    amc_camera_settle((amc_renderer *)display);
}

static bool check_size(const char *function, const char *width_field, int width,
                       const char *height_field, int height) {
    return amc_check_range(function, width_field, width, 1, AMC_MAX_WINDOW_SIZE) &&
           amc_check_range(function, height_field, height, 1, AMC_MAX_WINDOW_SIZE);
}

static bool check_desc(const char *function, const amc_renderer_desc *desc) {
    if (!check_size(function, "width", desc->width, "height", desc->height) ||
        !amc_check_size(function, "mode_count", desc->mode_count, AMC_MAX_DISPLAY_MODES) ||
        (desc->mode_count && !amc_check_given(function, "modes", desc->modes))) {
        return false;
    }
    for (size_t i = 0; i < desc->mode_count; i++) {
        amc_display_mode mode = desc->modes[i];
        if (!check_size(function, "a mode's width", mode.width, "a mode's height", mode.height))
            return false;
        if (mode.bits != 0 && mode.bits != 16 && mode.bits != 24 && mode.bits != 32)
            return amc_refuse(function, "a mode's bits is %d; it must be 16, 24 or 32", mode.bits);
    }
    return true;
}

static amc_renderer_desc with_defaults(const amc_app *app, const amc_renderer_desc *given) {
    amc_renderer_desc desc = given ? *given : (amc_renderer_desc){0};
    if (!desc.title) desc.title = amc_app_descriptor(app)->name;
    if (!desc.width) desc.width = DEFAULT_WIDTH;
    if (!desc.height) desc.height = DEFAULT_HEIGHT;
    if (!desc.background) desc.background = DEFAULT_BACKGROUND;
    return desc;
}

static void connect_output(amc_renderer *renderer, const amc_renderer_desc *desc) {
    const amc_settings *settings = amc_app_settings_in_force(renderer->app);
    amc_window *window = &renderer->window;
    window->fullscreen = desc->fullscreen;
    for (; window->mode_count < desc->mode_count; window->mode_count++)
        window->modes[window->mode_count] = desc->modes[window->mode_count];

    SDL_Point size = {desc->width, desc->height};
    renderer->devices.mouse_scale = amc_v2(1, 1);
    if (desc->lent) {
        renderer->devices.lent_window = amc_window_of(desc->lent);
        size = amc_devices_follow_viewport(&renderer->devices, desc->lent);
    } else if (!settings->headless) {
        const char *problem = amc_window_open(window, desc, settings->fps == 0);
        if (problem) amc_log(AMC_LOG_NOTE, "amc: %s, so this run is headless", problem);
    }
    renderer->devices.window_size = amc_v2(SDL_max(size.x, 1), SDL_max(size.y, 1));

    renderer->output = amc_output_on(desc->lent ? desc->lent : window->renderer, desc->lent);
    renderer->display.has_window = renderer->output.sdl && !settings->headless;
    renderer->display.refresh_hz =
        amc_refresh_rate(desc->lent ? renderer->devices.lent_window : window->sdl);
    /* SDL announces a controller once, which may have been before this Application. */
    if (renderer->output.sdl)
        amc_pads_fill("amc_renderer_add", &renderer->devices.pads, renderer->app);
}

amc_manager amc_renderer_add(const amc_renderer_desc *desc) {
    static const amc_class class = {.noun = "renderer", .removed = removed};
    static const amc_manager_desc as_manager = {
        .id = "Renderer", .runs_while_paused = true, .late_update = late_update};

    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    if (!app) return (amc_manager){0};
    if (amc_app_display(app) || amc_app_phase(app) != AMC_PHASE_INITIALIZING) {
        amc_log_refusal(__func__, "it can be called only once, and in initialize");
        return (amc_manager){0};
    }
    amc_renderer_desc filled = with_defaults(app, desc);
    if (!check_desc(__func__, &filled)) return (amc_manager){0};
    amc_renderer *renderer = calloc(1, sizeof *renderer);
    if (!renderer) amc_out_of_memory(__func__);
    const amc_manager_node *manager =
        renderer ? amc_manager_create(__func__, &as_manager, &class) : NULL;
    if (!manager) {
        free(renderer);
        return (amc_manager){0};
    }

    renderer->display = (amc_display){.poll = poll_window,
                                      .updated = updated,
                                      .draw = draw,
                                      .present = present,
                                      .screenshot = screenshot,
                                      .destroy = destroy};
    renderer->app = app;
    renderer->background = filled.background;
    renderer->camera.zoom = AMC_FIRST_ZOOM;
    amc_pool_init(&renderer->sprites, amc_app_heap(app), sizeof(amc_sprite_record));
    connect_output(renderer, &filled);
    amc_app_attach_display(app, &renderer->display, renderer->devices.window_size);
    return (amc_manager){manager->node.id};
}

bool amc_renderer_set_background(amc_color color) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (renderer) renderer->background = color;
    return renderer != NULL;
}
