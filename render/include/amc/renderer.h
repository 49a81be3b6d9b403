/* The renderer and its window. Everything else in amc::render needs the renderer, and works the
 * same with a window and without. */
#ifndef AMC_RENDERER_H
#define AMC_RENDERER_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

#define AMC_MAX_WINDOW_SIZE 16384
#define AMC_MAX_DISPLAY_MODES 64

struct SDL_Renderer;

typedef struct amc_display_mode {
    int width, height;
    /** Per pixel: 16, 24 or 32. Default: any. */
    int bits;
} amc_display_mode;

typedef struct amc_renderer_desc {
    /** Default: the Application's name. */
    const char *title;
    /** In window units, which are pixels except on a dense display. Default 960 by 600. */
    int width, height;
    /** Default: a dark slate. */
    amc_color background;
    bool fullscreen;
    /** Fullscreen uses the first of these that the display supports, or else the desktop's. Copied.
     */
    const amc_display_mode *modes;
    size_t mode_count;
    /** A renderer of your own, to use in place of a window of amc's: see amc/embed.h. */
    struct SDL_Renderer *lent;
} amc_renderer_desc;

/** Once, in `initialize`; its id is "Renderer". Opens a resizable window unless the run is
 *  headless; with no display it logs a note and makes the run headless. Removing it ends the
 *  drawing. A null `desc` gives the defaults. */
amc_manager amc_renderer_add(const amc_renderer_desc *desc);

bool amc_renderer_set_background(amc_color color);

/** In window units. It changes between frames, as input does, so a replay sees the same sizes. */
amc_vec2 amc_window_size(void);

bool amc_window_set_title(const char *title);

/** The desktop gets its own mode back on leaving fullscreen, and when the Application closes. */
bool amc_window_set_fullscreen(bool fullscreen);

/** What was last asked for, whether or not there is a window to obey. */
bool amc_window_is_fullscreen(void);

AMC_END_DECLS

#endif
