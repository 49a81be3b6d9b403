/* Composing a picture: the walk over sprites, tile layers and draw hooks, and where they draw. A
 * picture is scratch. */
#ifndef AMC_PICTURE_PICTURE_H
#define AMC_PICTURE_PICTURE_H

#include "batch/batch.h"
#include "picture/views.h"

typedef struct amc_picture {
    amc_batch batch;
    amc_views views;
    /* The running draw hook draws in this view and on this layer. The view is null outside one. */
    const amc_view *view;
    int layer;
    /* The picture shows so many sprites. Its draw calls are counted when it is finished. */
    size_t sprites, draw_calls;
    /* Only the first picture that is incomplete logs a warning. */
    bool has_warned;
} amc_picture;

/* Starts an empty picture of `size` pixels. */
void amc_picture_begin(amc_picture *picture, amc_atlas *atlas, const amc_camera *camera,
                       amc_vec2 size, amc_letterbox letterbox);

/* Adds every visible sprite and tile layer, and runs every draw hook. The phase must be
 * AMC_PHASE_DRAWING. */
void amc_picture_add_world(amc_picture *picture, amc_app *app);

/* Makes the drawing calls that follow draw on a layer of the screen or the world. */
void amc_picture_choose_layer(amc_picture *picture, bool on_screen, int layer);

/* Covers all but the letterbox's area with bars. The drawing calls that follow then draw in the
 * real window, above those and all of the user's layers. */
void amc_picture_begin_overlay(amc_picture *picture);

/* Finishes the batch, so that an output can draw it. */
void amc_picture_finish(amc_picture *picture);

/* Returns what a drawing call should. That is false, with an error logged, once anything has been
 * left out of this picture. */
bool amc_picture_check_complete(const char *function, const amc_picture *picture);

#endif
