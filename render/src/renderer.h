/* One Application's renderer, which owns every part of amc::render. It belongs to the main thread.
 *
 * Only the files beside this one know the whole of it. A public call finds the renderer once, and
 * passes on the part that the folders below need. */
#ifndef AMC_RENDER_SRC_RENDERER_H
#define AMC_RENDER_SRC_RENDERER_H

#include "camera/camera.h"
#include "output/output.h"
#include "picture/picture.h"
#include "sprite/sprite.h"
#include "text/glyph_cache.h"
#include "window/devices.h"
#include "window/window.h"

#include <amc/internal/display.h>
#include <amc/internal/error.h>
#include <amc/render.h>

/* This is all that game logic can read back or that decides what happens next. It is in the
 * Application's heap, as is whatever it owns; see <amc/internal/heap.h>. */
typedef struct amc_render_state {
    /* This is null once the renderer's Manager has been removed, and pictures are then empty. */
    const amc_manager_node *manager;
    amc_color background;
    amc_camera camera;
    /* Game logic cannot read this, but with it a restore brings back the very same picture. */
    amc_snapping snapping;
    amc_textures textures;
    amc_fonts fonts;
    amc_sprites sprites;
} amc_render_state;

/* The renderer outlives its Manager, so that every cleanup can still use it. All of it but `state`
 * is scratch. */
typedef struct amc_renderer {
    amc_display display;
    amc_app *app;
    amc_render_state *state;
    amc_resolution resolution;
    /* Only the first amc_camera_set_position that ends following logs a note. */
    bool has_noted_following;

    /* The program last asked for fullscreen, whether or not there is a window. A restore leaves the
     * window alone, and so this too. */
    bool fullscreen;
    amc_window window;
    amc_devices devices;
    amc_output output;

    amc_atlas atlas;
    amc_glyph_cache glyphs;
    amc_picture picture;
    /* The text that is being drawn or measured is formatted into this buffer. */
    char text[AMC_MAX_TEXT_BYTES + 1];
} amc_renderer;

/* Returns this thread's renderer. It logs an error and returns null if there is none, or if the
 * access is not allowed. */
amc_renderer *amc_renderer_get(const char *function, amc_access access);

/* Does the same for a drawing call, which must come from a draw hook. It also sets the batch's
 * depth to that of the hook's layer. */
amc_renderer *amc_renderer_get_drawing(const char *function);

/* Returns the renderer of an Application that is known to have one. */
static inline amc_renderer *amc_renderer_of(const amc_app *app) {
    return (amc_renderer *)amc_app_display(app);
}

/* Returns the size of the window that the program sees. Core keeps that of the real one. */
static inline amc_vec2 amc_renderer_window_size(const amc_renderer *renderer) {
    return amc_is_virtual(&renderer->resolution) ? renderer->resolution.virtual_size
                                                 : amc_app_window_size(renderer->app);
}

/* Makes mouse events follow the lent renderer's viewport, and returns the size of that. */
SDL_Point amc_renderer_follow_viewport(amc_renderer *renderer);

/* Fills the batch with the last frame, at that size in pixels. */
void amc_renderer_compose(amc_renderer *renderer, amc_vec2 size);

/* Composes the last frame, and draws it into the viewport of the window or the lent renderer. */
void amc_renderer_draw(amc_renderer *renderer);

/* Writes what amc's own window shows to a PNG file, or else the same picture drawn in memory. It
 * logs an error and returns false if it cannot. */
bool amc_renderer_screenshot(amc_renderer *renderer, const char *path);

#endif
