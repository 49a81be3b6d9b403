/* The renderer as a Manager, and as the Application's display. */
#include "renderer.h"

enum { DEFAULT_WIDTH = 960, DEFAULT_HEIGHT = 600 };

static const amc_color DEFAULT_BACKGROUND = 0x1B212CFF;

/* A window for a virtual resolution opens, by default, as large as fits this. */
static const amc_vec2 DEFAULT_ROOM = {1280, 800};

/* The devices give the mouse in units of the real window, which has that size. This makes them go
 * on to the units of the virtual resolution. */
static void make_mouse_virtual(amc_renderer *renderer, SDL_Point real_size) {
    amc_viewport viewport = amc_viewport_of(renderer->output.sdl);
    if (SDL_RectEmpty(&viewport.rect) || real_size.x < 1 || real_size.y < 1) return;
    amc_letterbox box = amc_letterbox_of(&renderer->resolution, amc_output_picture_size(&viewport),
                                         amc_v2(real_size.x, real_size.y));
    amc_devices *devices = &renderer->devices;
    amc_vec2 offset =
        amc_vec2_sub(amc_vec2_scale(devices->mouse_offset, box.density), box.area.min);
    devices->mouse_scale = amc_vec2_scale(devices->mouse_scale, box.density / box.scale);
    devices->mouse_offset = amc_vec2_scale(offset, 1 / box.scale);
}

SDL_Point amc_renderer_follow_viewport(amc_renderer *renderer) {
    SDL_Point size = amc_devices_follow_viewport(&renderer->devices, renderer->output.sdl);
    if (amc_is_virtual(&renderer->resolution)) make_mouse_virtual(renderer, size);
    return size;
}

/* SDL learns of a new size as it gathers events, so that comes first. */
static void follow_window(amc_renderer *renderer) {
    SDL_Point size;
    SDL_PumpEvents();
    SDL_GetWindowSize(renderer->window.sdl, &size.x, &size.y);
    renderer->devices.mouse_scale = amc_v2(1, 1);
    renderer->devices.mouse_offset = amc_v2(0, 0);
    make_mouse_virtual(renderer, size);
}

/* With a lent renderer there is no window of amc's, and the host polls, draws and presents. */
static void poll_window(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    if (!renderer->window.sdl) return;
    if (amc_is_virtual(&renderer->resolution)) follow_window(renderer);
    amc_devices_poll(&renderer->devices, renderer->window.sdl, display);
    SDL_Point mouse;
    SDL_GetMouseState(&mouse.x, &mouse.y);
    amc_vec2 size = renderer->devices.window_size;
    display->pointer = amc_v2(mouse.x / size.x, mouse.y / size.y);
}

static void draw(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    if (renderer->window.sdl) amc_renderer_draw(renderer);
}

static void present(amc_display *display) {
    const amc_renderer *renderer = (amc_renderer *)display;
    if (renderer->window.sdl) SDL_RenderPresent(renderer->window.renderer);
}

static void draw_offscreen(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    amc_renderer_compose(renderer, amc_app_window_size(renderer->app));
}

static bool screenshot(amc_display *display, const char *path) {
    return amc_renderer_screenshot((amc_renderer *)display, path);
}

static void destroy(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    amc_render_state *state = renderer->state;
    AMC_ASSERT(state->sprites.pool.count == 0);
    amc_atlas_free(&renderer->atlas);
    amc_pool_free(&state->sprites.pool);
    amc_fonts_free(&state->fonts);
    amc_textures_free(&state->textures);
    amc_array_free(&state->camera.parallax);
    amc_free(state);

    amc_batch_free(&renderer->picture.batch);
    amc_glyph_cache_free(&renderer->glyphs);
    amc_output_free(&renderer->output);
    amc_pads_close(&renderer->devices.pads);
    amc_window_close(&renderer->window);
    free(renderer);
}

amc_renderer *amc_renderer_get(const char *function, amc_access access) {
    const amc_app *app = amc_app_get(function, access);
    if (!app) return NULL;
    amc_display *display = amc_app_display(app);
    if (display && display->destroy == destroy) return (amc_renderer *)display;
    amc_log_refusal(function, "there is no renderer; call amc_renderer_add in initialize");
    return NULL;
}

amc_renderer *amc_renderer_get_drawing(const char *function) {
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

static void removed(amc_app *app, amc_node *node) {
    (void)node;
    amc_renderer_of(app)->state->manager = NULL;
}

/* An update sees a lagging camera where the last picture showed it, which is where the player
 * aimed. It can also choose the target that the camera goes after in this frame. */
static void before_late_updates(amc_display *display, double dt) {
    amc_render_state *state = ((amc_renderer *)display)->state;
    if (state->manager && !state->manager->paused) state->camera.dt = dt;
}

static void updated(amc_display *display) {
    amc_renderer *renderer = (amc_renderer *)display;
    amc_camera *camera = &renderer->state->camera;
    amc_camera_end_move(camera, amc_renderer_window_size(renderer));
    /* Snapping depends on the pictures before. A headless run makes none, so it keeps the history
     * here, and its screenshot is then the same as a window's. */
    if (!renderer->resolution.snaps || renderer->output.sdl) return;
    amc_vec2 size = amc_app_window_size(renderer->app);
    amc_views_update(&renderer->picture.views, camera,
                     amc_letterbox_of(&renderer->resolution, size, size));
}

/* A shake is timed by the episode's seconds, so one that had ended would otherwise come back. */
static void reset(amc_display *display) {
    ((amc_renderer *)display)->state->camera.shake = (amc_shake){0};
}

static bool check_size(const char *function, const char *width_field, int width,
                       const char *height_field, int height) {
    return amc_check_range(function, width_field, width, 1, AMC_MAX_WINDOW_SIZE) &&
           amc_check_range(function, height_field, height, 1, AMC_MAX_WINDOW_SIZE);
}

static bool check_resolution(const char *function, const amc_renderer_desc *desc) {
    if (desc->virtual_width || desc->virtual_height) {
        return check_size(function, "virtual_width", desc->virtual_width, "virtual_height",
                          desc->virtual_height);
    }
    return !desc->whole_scale ||
           amc_refuse(function, "whole_scale needs virtual_width and virtual_height");
}

static bool check_desc(const char *function, const amc_renderer_desc *desc) {
    if (!check_resolution(function, desc) ||
        !check_size(function, "width", desc->width, "height", desc->height) ||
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

static SDL_Point default_size(const amc_renderer_desc *desc) {
    if (desc->virtual_width < 1 || desc->virtual_height < 1)
        return (SDL_Point){DEFAULT_WIDTH, DEFAULT_HEIGHT};
    amc_vec2 size = amc_v2(desc->virtual_width, desc->virtual_height);
    size = amc_vec2_scale(size, amc_scale_to_fit(size, DEFAULT_ROOM, true));
    return (SDL_Point){(int)fmax(round(size.x), 1), (int)fmax(round(size.y), 1)};
}

static amc_renderer_desc with_defaults(const amc_app *app, const amc_renderer_desc *given) {
    amc_renderer_desc desc = given ? *given : (amc_renderer_desc){0};
    if (!desc.title) desc.title = amc_app_descriptor(app)->name;
    if (!desc.width) desc.width = default_size(&desc).x;
    if (!desc.height) desc.height = default_size(&desc).y;
    if (!desc.background) desc.background = DEFAULT_BACKGROUND;
    return desc;
}

/* Opens the window or takes the lent renderer, and reports the controllers that are attached. */
static void connect_output(amc_renderer *renderer, const amc_renderer_desc *desc) {
    const amc_settings *settings = amc_app_settings_in_force(renderer->app);
    amc_window *window = &renderer->window;
    SDL_Point size = {desc->width, desc->height};
    renderer->devices =
        (amc_devices){renderer->app, .stops_on_quit = !desc->lent, .mouse_scale = {1, 1}};
    if (desc->lent) {
        renderer->devices.lent_window = amc_window_of(desc->lent);
    } else if (!settings->headless) {
        const char *problem = amc_window_open(window, desc, settings->fps == 0);
        if (problem) amc_log(AMC_LOG_NOTE, "amc: %s, so this run is headless", problem);
    }
    renderer->output = amc_output_on(desc->lent ? desc->lent : window->renderer, desc->lent);
    if (desc->lent) size = amc_renderer_follow_viewport(renderer);
    renderer->devices.window_size = amc_v2(SDL_max(size.x, 1), SDL_max(size.y, 1));

    renderer->display.has_window = renderer->output.sdl && !settings->headless;
    renderer->display.owns_window = window->sdl != NULL;
    renderer->display.refresh_hz =
        amc_refresh_rate(desc->lent ? renderer->devices.lent_window : window->sdl);
    /* SDL announces a controller once, which may have been before this Application. */
    if (renderer->output.sdl)
        amc_pads_open_attached("amc_renderer_add", &renderer->devices.pads, renderer->app);
}

static void init_state(amc_render_state *state, amc_app *app, const amc_renderer_desc *desc) {
    amc_heap *heap = amc_app_heap(app);
    *state = (amc_render_state){
        .background = desc->background,
        .camera = {amc_app_world(app), .zoom = AMC_DEFAULT_ZOOM, .turn = AMC_NO_TURN},
        .textures.heap = heap,
        .fonts.heap = heap,
        .sprites.textures = &state->textures};
    amc_pool_init(&state->sprites.pool, heap, sizeof(amc_sprite_data));
}

amc_manager amc_renderer_add(const amc_renderer_desc *desc) {
    static const amc_class class = {.noun = "renderer", .removed = removed};
    static const amc_manager_desc as_manager = {.id = "Renderer", .runs_while_paused = true};

    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    if (!app) return (amc_manager){0};
    if (amc_app_display(app) || amc_app_phase(app) != AMC_PHASE_INITIALIZING) {
        amc_log_refusal(__func__, "it can be called only once, and in initialize");
        return (amc_manager){0};
    }
    amc_renderer_desc filled = with_defaults(app, desc);
    if (!check_desc(__func__, &filled)) return (amc_manager){0};
    amc_renderer *renderer = calloc(1, sizeof *renderer);
    amc_render_state *state = renderer ? amc_allocate(amc_app_heap(app), sizeof *state) : NULL;
    if (!state) amc_out_of_memory(__func__);
    const amc_manager_node *manager =
        state ? amc_manager_create(__func__, &as_manager, &class) : NULL;
    if (!manager) {
        amc_free(state);
        free(renderer);
        return (amc_manager){0};
    }

    renderer->display = (amc_display){.poll = poll_window,
                                      .before_late_updates = before_late_updates,
                                      .updated = updated,
                                      .draw = draw,
                                      .present = present,
                                      .draw_offscreen = draw_offscreen,
                                      .reset = reset,
                                      .screenshot = screenshot,
                                      .destroy = destroy};
    renderer->app = app;
    renderer->state = state;
    renderer->resolution = (amc_resolution){amc_v2(filled.virtual_width, filled.virtual_height),
                                            filled.whole_scale, filled.snap_to_pixels};
    renderer->display.virtual_size = renderer->resolution.virtual_size;
    init_state(state, app, &filled);
    state->manager = manager;
    renderer->fullscreen = filled.fullscreen;
    renderer->picture.views.snapping = &state->snapping;
    connect_output(renderer, &filled);
    amc_app_attach_display(app, &renderer->display, renderer->devices.window_size);
    return (amc_manager){manager->node.id};
}

bool amc_renderer_set_background(amc_color color) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (renderer) renderer->state->background = color;
    return renderer != NULL;
}
