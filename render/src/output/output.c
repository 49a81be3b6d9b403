#include "output/raster.h"
#include "renderer.h"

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
    SDL_Rect stale = page->stale;
    page->stale = (SDL_Rect){0};
    return SDL_RectEmpty(&stale) ||
           SDL_UpdateTexture(page->texture, &stale, amc_canvas_row(canvas, stale.y) + stale.x,
                             canvas->stride * (int)sizeof(amc_pixel)) == 0;
}

static bool draw_on_card(SDL_Renderer *sdl, const amc_batch *batch, size_t first, size_t end) {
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

/* Reads back what is there, since the host or a hook may have drawn it. */
static bool draw_in_software(amc_output *output, const amc_batch *batch, size_t first, size_t end) {
    amc_canvas canvas = {.width = (int)batch->size.x, .height = (int)batch->size.y};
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
    return read && SDL_RenderCopy(output->sdl, output->staging, NULL, NULL) == 0;
}

static void draw_sections(amc_output *output, const amc_batch *batch, size_t first, size_t end) {
    if (first == end) return;
    bool drawn = output->software ? draw_in_software(output, batch, first, end)
                                  : draw_on_card(output->sdl, batch, first, end);
    if (drawn || output->has_warned) return;
    amc_log(AMC_LOG_WARNING, "amc: SDL could not draw part of a picture: %s", SDL_GetError());
    output->has_warned = true;
}

/* The batch is in pixels, and hooks draw in window units. */
static void draw_batch(amc_output *output, const amc_batch *batch, SDL_FPoint hook_scale) {
    size_t first = 0;
    for (size_t i = 0; i < batch->sections.count; i++) {
        const amc_section *section = &batch->sections.items[i];
        if (!section->hook) continue;
        draw_sections(output, batch, first, i);
        first = i + 1;
        SDL_RenderSetScale(output->sdl, hook_scale.x, hook_scale.y);
        section->hook(output->sdl, section->user);
        SDL_RenderSetScale(output->sdl, 1, 1);
    }
    draw_sections(output, batch, first, batch->sections.count);
}

void amc_output_draw(amc_renderer *renderer) {
    amc_output *output = &renderer->output;
    SDL_FPoint scale;
    SDL_RenderGetScale(output->sdl, &scale.x, &scale.y);
    SDL_RenderSetScale(output->sdl, 1, 1);
    SDL_Rect viewport;
    SDL_RenderGetViewport(output->sdl, &viewport);

    if (!SDL_RectEmpty(&viewport)) {
        amc_picture_compose(renderer, amc_v2(viewport.w, viewport.h));
        if (!output->lent) {
            SDL_Color color = amc_premultiply(renderer->background | 255);
            SDL_SetRenderDrawColor(output->sdl, color.r, color.g, color.b, color.a);
            SDL_RenderClear(output->sdl);
        }
        float density = (float)renderer->picture.screen.scale.x;
        draw_batch(output, &renderer->picture.batch,
                   output->lent ? scale : (SDL_FPoint){density, density});
    }
    SDL_RenderSetScale(output->sdl, scale.x, scale.y);
}

void amc_output_free(amc_output *output) {
    if (output->staging) SDL_DestroyTexture(output->staging);
    output->staging = NULL;
}
