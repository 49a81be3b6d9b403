/* --screenshot: what amc's own window shows, or else the same picture drawn in memory. */
#include "output/raster.h"
#include "renderer.h"
#include "stb_config.h"
#include <amc/internal/file.h>

#include <stb_image_write.h>

static bool has_own_window(const amc_renderer *renderer) {
    return renderer->window.sdl && !renderer->display.minimized;
}

static amc_canvas measure(const amc_renderer *renderer) {
    amc_vec2 size = amc_app_window_size(renderer->app);
    double shrink = fmin(AMC_MAX_WINDOW_SIZE / fmax(size.x, size.y), 1);
    SDL_Rect area = {0, 0, (int)ceil(size.x * shrink), (int)ceil(size.y * shrink)};
    if (has_own_window(renderer)) SDL_RenderGetViewport(renderer->output.sdl, &area);
    return (amc_canvas){NULL, area.w, area.h, area.w};
}

/* Null, or what went wrong. */
static const char *draw(amc_renderer *renderer, const amc_canvas *canvas) {
    const amc_batch *batch = &renderer->picture.batch;
    if (has_own_window(renderer)) {
        amc_output_draw(renderer);
        if (SDL_RenderReadPixels(renderer->output.sdl, NULL, AMC_PIXEL_FORMAT, canvas->pixels,
                                 canvas->stride * (int)sizeof(amc_pixel)) != 0) {
            return SDL_GetError();
        }
    } else {
        amc_picture_compose(renderer, amc_v2(canvas->width, canvas->height));
        amc_raster_clear(canvas, renderer->background);
        for (size_t i = 0; i < batch->sections.count; i++)
            amc_raster_section(canvas, batch, &batch->sections.items[i]);
    }
    return batch->problem;
}

static void write_bytes(void *file, void *bytes, int size) {
    amc_file_write(file, bytes, (size_t)size);
}

/* Packs the canvas into three bytes a pixel, in place. */
static const char *save(const amc_canvas *canvas, const char *path) {
    uint8_t *bytes = (uint8_t *)canvas->pixels;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        amc_pixel pixel = canvas->pixels[i];
        for (int shift = 16; shift >= 0; shift -= 8) *bytes++ = (uint8_t)(pixel >> shift);
    }
    amc_file file;
    if (!amc_file_create(&file, path)) return amc_file_error_text(file.error);
    bool encoded = stbi_write_png_to_func(write_bytes, &file, canvas->width, canvas->height, 3,
                                          canvas->pixels, 0);
    if (!amc_file_close(&file)) return amc_file_error_text(file.error);
    return encoded ? NULL : "out of memory";
}

bool amc_output_screenshot(amc_renderer *renderer, const char *path) {
    amc_canvas canvas = measure(renderer);
    canvas.pixels = calloc((size_t)canvas.width * (size_t)canvas.height, sizeof(amc_pixel));
    const char *problem = canvas.pixels ? draw(renderer, &canvas) : "out of memory";
    if (!problem) problem = save(&canvas, path);
    free(canvas.pixels);
    return !problem || amc_refuse("amc", "cannot write the screenshot %s: %s", path, problem);
}
