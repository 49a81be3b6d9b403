/* amc inside a program that has its own SDL window, renderer and event loop.
 *
 * Give amc_renderer_add your renderer as `lent`, and keep it until amc_close returns. amc then
 * never polls, clears or presents. Each time round your loop, pass on the events, call amc_frame,
 * and call amc_sdl_draw where amc's picture belongs. Do all of this on the main thread.
 *
 * No header of amc's includes SDL.h, so include it yourself. */
#ifndef AMC_EMBED_H
#define AMC_EMBED_H

#include <amc/base.h>

AMC_BEGIN_DECLS

struct SDL_Renderer;
union SDL_Event;

/** Makes an SDL event input to the next frame, or ignores it if amc has no use for it. Fails
 *  without a lent renderer, and inside a hook. */
bool amc_sdl_event(const union SDL_Event *event);

/** Draws the last frame into the lent renderer's viewport. Fails without a lent renderer, and
 *  inside a hook. */
bool amc_sdl_draw(void);

/** An SDL hook draws with SDL's own calls, in the units of the real window or the lent renderer. A
 *  virtual resolution does not apply to it, though its bars cover what the hook draws. */
typedef void amc_sdl_hook(struct SDL_Renderer *renderer, void *user);

/** Has `hook` called later in this picture, at the current place in the order of layers. Call it
 *  from a draw hook, with a lent renderer or with amc's own window. A screenshot includes what it
 *  draws only from amc's own window. */
bool amc_draw_with_sdl(amc_sdl_hook *hook, void *user);

AMC_END_DECLS

#endif
