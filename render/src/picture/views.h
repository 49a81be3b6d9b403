/* The views of one picture. They are scratch. */
#ifndef AMC_PICTURE_VIEWS_H
#define AMC_PICTURE_VIEWS_H

#include "camera/letterbox.h"
#include "camera/snapping.h"

typedef struct amc_views {
    amc_letterbox letterbox;
    /* The overlay's view is of the real window, above every other. */
    amc_view world, screen, overlay;
    const amc_parallax *parallax;
    /* This view was the last to be made for a layer with parallax, which is null at first. */
    amc_view scrolled;
    const amc_parallax_layer *scrolled_layer;
    /* This alone lasts from one picture to the next. It is in the renderer's state, which never
     * moves. */
    amc_snapping *snapping;
} amc_views;

/* Makes the views for a picture of the current frame. */
void amc_views_update(amc_views *views, const amc_camera *camera, amc_letterbox letterbox);

const amc_view *amc_views_scroll(amc_views *views, int layer);

/* Returns the view of a layer of the screen or the world. It is valid until the next call. */
static inline const amc_view *amc_views_of_layer(amc_views *views, bool on_screen, int layer) {
    if (on_screen) return &views->screen;
    return views->parallax->count ? amc_views_scroll(views, layer) : &views->world;
}

#endif
