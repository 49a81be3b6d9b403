/* How the renderer plugs into the frame. Main thread. */
#ifndef AMC_APP_DISPLAY_H
#define AMC_APP_DISPLAY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct amc_display amc_display;

/* The renderer embeds one, and sets `app->display` when it is added. It stays until `destroy`,
 * which comes after the Application's cleanup, so every other cleanup can still use the renderer.
 */
struct amc_display {
    /* First in a frame, if there is a window: hands each device event to amc_input_feed, and sets
     * `app->stop_requested` when the user closes the window. */
    void (*poll)(amc_display *display);
    /* After the commit, if there is a window and a picture is due. Calls the draw hooks. */
    void (*draw)(amc_display *display);
    void (*present)(amc_display *display);
    /* After the last frame, window or not: draws that frame into a PNG file, or logs why not. */
    bool (*screenshot)(amc_display *display, const char *path);
    void (*destroy)(amc_display *display);
    /* After a frame's last late update, window or not. It may be null. */
    void (*updated)(amc_display *display);

    bool has_window;
    /* While it is set, nothing is drawn and frames are paced even when uncapped. */
    bool minimized;
    /* The default cap on pictures a second. Zero if it is not known. */
    double refresh_hz;
    /* Of the last picture. */
    size_t sprites, draw_calls;
};

#endif
