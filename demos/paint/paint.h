/* Paints the demos' sprite sheets, so that they need no image files. */
#ifndef AMC_DEMOS_PAINT_H
#define AMC_DEMOS_PAINT_H

#include <amc/render.h>

/* A brush paints on one frame, which runs from -1 to 1 on both axes, with y up. */
typedef struct brush brush;

typedef struct sheet_desc {
    const char *id;
    /* A frame is a square with this many pixels on each side. */
    int size;
    int frames;
    void (*paint)(brush *on, int frame);
    /* A line of this colour is drawn around everything opaque. By default there is none. */
    amc_color outline;
} sheet_desc;

/* Paints every frame, and loads the sheet as a texture. */
bool paint_sheet(const sheet_desc *desc);

void paint_oval(brush *on, amc_vec2 center, amc_vec2 radii, double angle, amc_color color);
void paint_disc(brush *on, amc_vec2 center, double radius, amc_color color);

/* Paints a line with round ends, whose radius may taper. */
void paint_stroke(brush *on, amc_vec2 from, double from_radius, amc_vec2 to, double to_radius,
                  amc_color color);

/* Paints an oval that fades towards its edge. */
void paint_haze(brush *on, amc_vec2 center, amc_vec2 radii, amc_color color);

#endif
