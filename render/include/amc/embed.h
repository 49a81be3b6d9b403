/* amc inside a program that has its own SDL window, renderer and event loop.
 *
 * Give amc_renderer_add your renderer as `lent`, and keep it until amc_close returns. amc then
 * never polls, clears or presents. Each time round your loop, pass on the events, call amc_frame,
 * and call amc_sdl_draw where amc's picture belongs. */
#ifndef AMC_EMBED_H
#define AMC_EMBED_H

#include <amc/base.h>

AMC_BEGIN_DECLS

struct SDL_Renderer;
union SDL_Event;

/** Makes an event input to the next frame. Those that amc has no use for are ignored. */
bool amc_sdl_event(const union SDL_Event *event);

/** Draws the last frame into the lent renderer's viewport. Between calls to amc_frame. */
bool amc_sdl_draw(void);

typedef void amc_sdl_hook(struct SDL_Renderer *renderer, void *user);

/** From a draw hook, with any renderer: has `hook` called later in this picture, to draw with SDL
 *  at this place in the order of layers. A headless screenshot leaves it out. */
bool amc_draw_with_sdl(amc_sdl_hook *hook, void *user);

AMC_END_DECLS

#endif
