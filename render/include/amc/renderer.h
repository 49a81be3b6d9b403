/* The renderer and its window. The rest of amc::render needs the renderer, and works the same with
 * a window and without one. Call these functions from the main thread.
 *
 * Sizes on the screen are in window units, which are pixels except on a high-density display or
 * with a virtual resolution. */
#ifndef AMC_RENDERER_H
#define AMC_RENDERER_H

#include <amc/handles.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

/** A window or a display mode can be asked to have at most this many window units on a side. */
#define AMC_MAX_WINDOW_SIZE 16384

/** A descriptor lists at most this many display modes. */
#define AMC_MAX_DISPLAY_MODES 64

struct SDL_Renderer;

/** A display mode is a resolution for fullscreen. */
typedef struct amc_display_mode {
    /** The mode has this size, in pixels. */
    int width, height;
    /** The mode has 16, 24 or 32 bits to a pixel. By default any will do. */
    int bits;
} amc_display_mode;

/** This describes the renderer for amc_renderer_add. Any field may be left out. */
typedef struct amc_renderer_desc {
    /** The window has this title. The default is the Application's name. */
    const char *title;
    /** The window opens at this size, in the desktop's units. The default is 960 by 600, or a
     *  multiple of the virtual resolution. */
    int width, height;
    /** Each picture is drawn over this colour, whose alpha is ignored. The default is a dark
     *  slate. */
    amc_color background;
    /** If this is set, the window opens in fullscreen. */
    bool fullscreen;
    /** Fullscreen uses the first of these modes that the display supports, or else the desktop's
     *  own. They are copied. */
    const amc_display_mode *modes;
    size_t mode_count;
    /** If this is given, amc draws with this renderer of yours and opens no window; see
     *  amc/embed.h. */
    struct SDL_Renderer *lent;
    /** If both are given, the program sees a window of this many units, whatever its real size.
     *  That is scaled to fit and centred, and black bars cover the rest. */
    int virtual_width, virtual_height;
    /** If this is set, the virtual resolution is enlarged only by a whole number of pixels. */
    bool whole_scale;
    /** If this is set, everything is drawn on whole pixels, so that pixel art does not shiver. At a
     *  whole scale, those are the pixels of the virtual resolution. The world is not snapped while
     * the camera is at a slant. */
    bool snap_to_pixels;
} amc_renderer_desc;

/** Adds the renderer, as a Manager with the id "Renderer". Call it once, in `initialize`. A null
 *  `desc` gives the defaults. It opens a resizable window unless the run is headless. If there is
 *  no display, it logs a note and makes the run headless. Once the Manager is removed, pictures
 *  show only the background. */
amc_manager amc_renderer_add(const amc_renderer_desc *desc);

/** Sets the colour that each picture is drawn over. Its alpha is ignored, so zero is black here. */
bool amc_renderer_set_background(amc_color color);

/** Returns the size of the window, in window units, which is the virtual resolution if there is
 *  one. It changes only between frames, as input does, so a replay sees the same sizes. */
amc_vec2 amc_window_size(void);

/** Sets the title of amc's own window. Without one it succeeds and does nothing. */
bool amc_window_set_title(const char *title);

/** Shows or hides the mouse cursor over amc's own window. Without one it succeeds and does
 *  nothing. */
bool amc_window_show_cursor(bool shown);

/** Enters or leaves fullscreen. The desktop gets its own mode back on leaving, and when the
 *  Application closes. A display that refuses causes a warning, and not a failure. */
bool amc_window_set_fullscreen(bool fullscreen);

/** Returns whether the program last asked for fullscreen, whether or not there is a window to
 *  obey. Restoring a snapshot changes neither this nor the window. */
bool amc_window_is_fullscreen(void);

AMC_END_DECLS

#endif
