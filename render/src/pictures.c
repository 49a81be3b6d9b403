/* Making the renderer's pictures, for a window and for --screenshot. */
#include "output/png_file.h"
#include "output/raster.h"
#include "renderer.h"

static void paint_text(void *user, amc_vec2 at, const char *text, amc_color color) {
    (void)user;
    amc_draw_text(&(amc_text_desc){at, .size = AMC_OVERLAY_TEXT_SIZE, .color = color}, "%s", text);
}

void amc_renderer_compose(amc_renderer *renderer, amc_vec2 size) {
    amc_picture *picture = &renderer->picture;
    amc_glyph_cache_trim(&renderer->glyphs, &renderer->atlas);
    amc_picture_begin(
        picture, &renderer->atlas, &renderer->state->camera, size,
        amc_letterbox_of(&renderer->resolution, size, amc_app_window_size(renderer->app)));
    if (renderer->state->manager) {
        amc_picture_add_world(picture, renderer->app);
        amc_picture_begin_overlay(picture);
        amc_painter painter = amc_draw_painter();
        amc_vec2 extent = amc_vec2_scale(size, 1 / picture->views.letterbox.density);
        amc_app_paint_overlay(renderer->app, extent, &painter, paint_text);
    }
    amc_picture_finish(picture);
    renderer->display.sprites = picture->sprites;
    renderer->display.draw_calls = picture->draw_calls;
}

void amc_renderer_draw(amc_renderer *renderer) {
    amc_output *output = &renderer->output;
    amc_viewport viewport = amc_viewport_of(output->sdl);
    if (SDL_RectEmpty(&viewport.rect)) return;
    amc_renderer_compose(renderer, amc_output_picture_size(&viewport));
    if (!output->lent) amc_output_clear(output, renderer->state->background);
    amc_output_draw(output, &viewport, &renderer->picture.batch,
                    output->lent ? viewport.scale : renderer->picture.views.overlay.scale);
}

static bool has_own_window(const amc_renderer *renderer) {
    return renderer->window.sdl && !renderer->display.minimized;
}

/* Returns a canvas of the screenshot's size, without pixels. */
static amc_canvas screenshot_canvas(const amc_renderer *renderer) {
    amc_vec2 size = amc_app_window_size(renderer->app);
    double shrink = fmin(AMC_MAX_WINDOW_SIZE / fmax(size.x, size.y), 1);
    SDL_Rect area = {0, 0, (int)ceil(size.x * shrink), (int)ceil(size.y * shrink)};
    if (has_own_window(renderer)) SDL_RenderGetViewport(renderer->output.sdl, &area);
    return (amc_canvas){NULL, area.w, area.h, area.w};
}

/* Draws the last frame on the canvas. Returns null, or what went wrong. */
static const char *draw_screenshot(amc_renderer *renderer, const amc_canvas *canvas) {
    const amc_batch *batch = &renderer->picture.batch;
    if (has_own_window(renderer)) {
        amc_renderer_draw(renderer);
        if (SDL_RenderReadPixels(renderer->output.sdl, NULL, AMC_PIXEL_FORMAT, canvas->pixels,
                                 canvas->stride * (int)sizeof(amc_pixel)) != 0) {
            return SDL_GetError();
        }
    } else {
        amc_renderer_compose(renderer, amc_v2(canvas->width, canvas->height));
        amc_raster_clear(canvas, renderer->state->background);
        for (size_t i = 0; i < batch->sections.count; i++)
            amc_raster_section(canvas, batch, &batch->sections.items[i]);
    }
    return batch->problem;
}

bool amc_renderer_screenshot(amc_renderer *renderer, const char *path) {
    amc_canvas canvas = screenshot_canvas(renderer);
    canvas.pixels = calloc((size_t)canvas.width * (size_t)canvas.height, sizeof(amc_pixel));
    const char *problem = canvas.pixels ? draw_screenshot(renderer, &canvas) : "out of memory";
    if (!problem) problem = amc_png_write(&canvas, path);
    free(canvas.pixels);
    return !problem || amc_refuse("amc", "cannot write the screenshot %s: %s", path, problem);
}
