/* Where the program's window lies in a picture. With a virtual resolution it is a centred part of
 * the picture, and otherwise it is the whole. */
#ifndef AMC_CAMERA_LETTERBOX_H
#define AMC_CAMERA_LETTERBOX_H

#include <amc/geometry.h>

/* These are as in amc_renderer_desc, and never change. */
typedef struct amc_resolution {
    /* The size is zero if there is no virtual resolution. */
    amc_vec2 virtual_size;
    bool whole_scale, snaps;
} amc_resolution;

typedef struct amc_letterbox {
    /* This is the size of the window that the program sees, in window units. */
    amc_vec2 window;
    /* That window fills this box of pixels, at `scale` pixels to a unit. */
    amc_bounds area;
    double scale;
    /* This is how many pixels show a unit of the real window. */
    double density;
    /* Drawing snaps to cells of this many pixels, unless it is zero. */
    double cell;
} amc_letterbox;

static inline bool amc_is_virtual(const amc_resolution *resolution) {
    return resolution->virtual_size.x > 0;
}

/* Lays out a picture of `picture` pixels, for a real window of `real_window` units. */
amc_letterbox amc_letterbox_of(const amc_resolution *resolution, amc_vec2 picture,
                               amc_vec2 real_window);

/* Returns the greatest scale at which one size fits another. If `whole` is set, a scale above 1 is
 * rounded down. */
double amc_scale_to_fit(amc_vec2 size, amc_vec2 room, bool whole);

#endif
