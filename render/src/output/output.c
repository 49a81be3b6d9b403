#include "output/output.h"

#include "output/raster.h"

#include <amc/log.h>

#include <limits.h>

amc_output amc_output_on(SDL_Renderer *sdl, bool lent) {
    amc_output output = {.sdl = sdl, .lent = lent, .largest_texture = INT_MAX};
    SDL_RendererInfo info;
    if (!sdl || SDL_GetRendererInfo(sdl, &info) != 0) return output;
    output.software = info.flags & SDL_RENDERER_SOFTWARE;
    if (!output.software && info.max_texture_width > 0)
        output.largest_texture = SDL_min(info.max_texture_width, info.max_texture_height);
    return output;
}

/* Brings the graphics card's copy of a page up to date, and makes it the first time. */
static bool upload(SDL_Renderer *sdl, amc_page *page) {
    const amc_canvas *canvas = &page->canvas;
    if (!page->texture) {
        page->texture = SDL_CreateTexture(sdl, AMC_PIXEL_FORMAT, SDL_TEXTUREACCESS_STATIC,
                                          canvas->width, canvas->height);
        SDL_BlendMode premultiplied = SDL_ComposeCustomBlendMode(
            SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD,
            SDL_BLENDFACTOR_ONE, SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA, SDL_BLENDOPERATION_ADD);
        if (!page->texture || SDL_SetTextureBlendMode(page->texture, premultiplied) != 0)
            return false;
        SDL_SetTextureScaleMode(page->texture,
                                page->nearest ? SDL_ScaleModeNearest : SDL_ScaleModeLinear);
    }
    SDL_Rect dirty = page->dirty;
    page->dirty = (SDL_Rect){0};
    return SDL_RectEmpty(&dirty) ||
           SDL_UpdateTexture(page->texture, &dirty, amc_canvas_row(canvas, dirty.y) + dirty.x,
                             canvas->stride * (int)sizeof(amc_pixel)) == 0;
}

static bool draw_on_gpu(SDL_Renderer *sdl, const amc_batch *batch, size_t first, size_t end) {
    bool drawn = true;
    for (size_t i = first; i < end; i++) {
        const amc_section *section = &batch->sections.items[i];
        drawn &=
            upload(sdl, section->page) &&
            SDL_RenderGeometry(sdl, section->page->texture, &batch->vertices.items[section->first],
                               (int)section->count, NULL, 0) == 0;
    }
    return drawn;
}

static bool fit_staging(amc_output *output, int width, int height) {
    int old_width = 0, old_height = 0;
    if (output->staging) SDL_QueryTexture(output->staging, NULL, NULL, &old_width, &old_height);
    if (old_width == width && old_height == height) return true;
    amc_output_free(output);
    output->staging = SDL_CreateTexture(output->sdl, AMC_PIXEL_FORMAT, SDL_TEXTUREACCESS_STREAMING,
                                        width, height);
    return output->staging != NULL;
}

/* Rasterizes sections over a copy of the viewport's pixels, which the host or a hook may have
 * drawn. The copy goes back pixel for pixel, and SDL clips whatever part of it lies outside the
 * viewport. */
static bool draw_in_software(amc_output *output, const amc_viewport *viewport,
                             const amc_batch *batch, size_t first, size_t end) {
    SDL_Point size = amc_viewport_pixel_bound(viewport);
    amc_canvas canvas = {.width = size.x, .height = size.y};
    void *pixels;
    int pitch;
    if (!fit_staging(output, canvas.width, canvas.height) ||
        SDL_LockTexture(output->staging, NULL, &pixels, &pitch) != 0) {
        return false;
    }
    canvas.pixels = pixels;
    canvas.stride = pitch / (int)sizeof(amc_pixel);
    bool read = SDL_RenderReadPixels(output->sdl, NULL, AMC_PIXEL_FORMAT, pixels, pitch) == 0;
    for (size_t i = first; read && i < end; i++)
        amc_raster_section(&canvas, batch, &batch->sections.items[i]);
    SDL_UnlockTexture(output->staging);

    /* SDL multiplies by the scale and truncates, so rounding must not fall short of a pixel. */
    const double margin = 0.01;
    SDL_FRect place = {.w = (float)((size.x + margin) / viewport->scale.x),
                       .h = (float)((size.y + margin) / viewport->scale.y)};
    return read && SDL_RenderCopyF(output->sdl, output->staging, NULL, &place) == 0;
}

static void draw_sections(amc_output *output, const amc_viewport *viewport, const amc_batch *batch,
                          size_t first, size_t end) {
    if (first == end) return;
    bool drawn = output->software ? draw_in_software(output, viewport, batch, first, end)
                                  : draw_on_gpu(output->sdl, batch, first, end);
    if (drawn || output->has_warned) return;
    amc_log(AMC_LOG_WARNING, "amc: SDL could not draw part of a picture: %s", SDL_GetError());
    output->has_warned = true;
}

static void draw_batch(amc_output *output, const amc_viewport *viewport, const amc_batch *batch,
                       amc_vec2 hook_scale) {
    size_t first = 0;
    for (size_t i = 0; i < batch->sections.count; i++) {
        const amc_section *section = &batch->sections.items[i];
        if (!section->hook) continue;
        draw_sections(output, viewport, batch, first, i);
        first = i + 1;
        amc_viewport_set_scale(output->sdl, hook_scale);
        section->hook(output->sdl, section->user);
        amc_viewport_set_scale(output->sdl, viewport->scale);
    }
    draw_sections(output, viewport, batch, first, batch->sections.count);
}

static void scale_vertices(amc_batch *batch, double x, double y) {
    if (x == 1 && y == 1) return;
    for (size_t i = 0; i < batch->vertices.count; i++) {
        SDL_FPoint *at = &batch->vertices.items[i].position;
        *at = (SDL_FPoint){(float)((double)at->x * x), (float)((double)at->y * y)};
    }
}

/* A picture is composed in pixels, so that text and edges are sharp at any scale. */
static double density_of(const amc_viewport *viewport) {
    return fmax(viewport->scale.x, viewport->scale.y);
}

amc_vec2 amc_output_picture_size(const amc_viewport *viewport) {
    return amc_vec2_scale(amc_v2(viewport->rect.w, viewport->rect.h), density_of(viewport));
}

void amc_output_clear(const amc_output *output, amc_color color) {
    SDL_Color opaque = amc_premultiply(color | 255);
    SDL_SetRenderDrawColor(output->sdl, opaque.r, opaque.g, opaque.b, opaque.a);
    SDL_RenderClear(output->sdl);
}

void amc_output_draw(amc_output *output, const amc_viewport *viewport, amc_batch *batch,
                     amc_vec2 hook_scale) {
    /* SDL takes triangles in its own units, and the software path in the pixels of each axis. */
    amc_vec2 wanted = output->software ? viewport->scale : amc_v2(1, 1);
    scale_vertices(batch, wanted.x / density_of(viewport), wanted.y / density_of(viewport));
    draw_batch(output, viewport, batch, hook_scale);
}

void amc_output_free(amc_output *output) {
    if (output->staging) SDL_DestroyTexture(output->staging);
    output->staging = NULL;
}
