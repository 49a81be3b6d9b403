/* This header says how the render library plugs into the frame. Everything here belongs to the main
 * thread. */
#ifndef AMC_INTERNAL_DISPLAY_H
#define AMC_INTERNAL_DISPLAY_H

#include <amc/input.h>
#include <amc/internal/app.h>
#include <amc/painter.h>

AMC_BEGIN_DECLS

typedef struct amc_display amc_display;

/* The renderer embeds one of these, and keeps its fields up to date. */
struct amc_display {
    /* A frame with a window calls this first, to pass each device event to amc_app_feed_input. */
    void (*poll)(amc_display *display);
    /* Every frame calls these before its first late update and after its last, unless they are
     * null. */
    void (*before_late_updates)(amc_display *display, double dt);
    void (*updated)(amc_display *display);
    /* A frame with a window calls these two after its commit, if a picture is due. `draw` runs the
     * draw hooks. */
    void (*draw)(amc_display *display);
    void (*present)(amc_display *display);
    /* A frame without a window calls this in their place if a tool asks for pictures. It builds the
     * picture, and shows it nowhere. */
    void (*draw_offscreen)(amc_display *display);
    /* amc_reset calls this once the count of seconds has started again, unless it is null. */
    void (*reset)(amc_display *display);
    /* Draws the last frame into a PNG file, with or without a window, or logs why it cannot. */
    bool (*screenshot)(amc_display *display, const char *path);
    /* This comes after the Application's cleanup, so every other cleanup can use the renderer. */
    void (*destroy)(amc_display *display);

    /* This is the size of the window that the program sees, or zero if it sees the real one. */
    amc_vec2 virtual_size;
    /* Only a window that is amc's own has the second set. A host polls and draws any other. */
    bool has_window, owns_window;
    /* The mouse is here in amc's own window, from (0, 0) at its top left corner to (1, 1). */
    amc_vec2 pointer;
    /* While this is set, nothing is drawn and frames are paced even when uncapped. */
    bool minimized;
    /* This is the default cap on pictures a second, or zero if the monitor's rate is not known. */
    double refresh_hz;
    /* These count the sprites and the draw calls of the last picture. */
    size_t sprites, draw_calls;
};

/* Gives an Application its one display, during `initialize`. The size is in window units. */
void amc_app_attach_display(amc_app *app, amc_display *display, amc_vec2 window_size);

/* Returns null if no display has been attached. */
amc_display *amc_app_display(const amc_app *app);

/* Returns the size of the window, in window units. After the display is attached only RESIZE events
 * change it, so that a replay sees the recorded sizes. */
amc_vec2 amc_app_window_size(const amc_app *app);

/* Checks a device event and queues it for the next frame to begin, or logs why it cannot. */
bool amc_app_feed_input(const char *function, amc_app *app, const amc_input_event *event);

/* Returns whether the program has lately asked for typed text. Only then should a window report it,
 * or let an input method take the keys. */
bool amc_app_wants_text(const amc_app *app);

/* Makes this frame the last, for a reason outside the program's logic, such as a closed window. */
void amc_app_request_stop(amc_app *app);

/* The lines of the F3 overlay are this high, in window units. */
#define AMC_OVERLAY_TEXT_SIZE 12.0

/* Paints one line of ASCII, placed by its top left corner. `user` is the painter's. */
typedef void amc_overlay_text(void *user, amc_vec2 at, const char *text, amc_color color);

/* Paints the F3 overlay and a replay's bar, if they are shown. The painter is given window units,
 * from the top left corner with y down, of which the picture has `size`. */
void amc_app_paint_overlay(const amc_app *app, amc_vec2 size, const amc_painter *painter,
                           amc_overlay_text *text);

AMC_END_DECLS

#endif
