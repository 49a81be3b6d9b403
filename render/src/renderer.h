/* One Application's renderer: everything that amc::render keeps. Main thread. */
#ifndef AMC_RENDER_SRC_RENDERER_H
#define AMC_RENDER_SRC_RENDERER_H

#include "atlas/texture.h"
#include "output/output.h"
#include "picture/camera.h"
#include "picture/picture.h"
#include "text/font.h"
#include "window/devices.h"
#include "window/window.h"

#include <amc/internal/display.h>
#include <amc/internal/error.h>
#include <amc/internal/node.h>
#include <amc/internal/pool.h>
#include <amc/render.h>

/* It outlives its Manager, so that every cleanup can still use it. */
struct amc_renderer {
    amc_display display;
    amc_app *app;
    /* Its Manager has been removed, and pictures are empty. */
    bool removed;
    amc_color background;

    amc_window window;
    amc_devices devices;
    amc_output output;

    amc_atlas atlas;
    amc_table textures;
    amc_fonts fonts;
    amc_pool sprites;
    amc_camera camera;
    amc_picture picture;
    /* The text being drawn or measured. */
    char text[AMC_MAX_TEXT_BYTES + 1];
};

/* This thread's renderer. Null, with the error logged, if there is none or the phase does not allow
 * the access. */
amc_renderer *amc_renderer_get(const char *function, amc_access access);

/* For an Application that is known to have one. */
static inline amc_renderer *amc_renderer_of(const amc_app *app) {
    return (amc_renderer *)amc_app_display(app);
}

#endif
