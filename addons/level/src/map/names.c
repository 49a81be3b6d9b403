#include "map/names.h"

#include <string.h>

const char *const amc_map_orientation_names[] = {"orthogonal", "isometric", "staggered",
                                                 "hexagonal", NULL};
const char *const amc_map_render_order_names[] = {"right-down", "right-up", "left-down", "left-up",
                                                  NULL};
const char *const amc_map_alignment_names[] = {"unspecified", "topleft",     "top",   "topright",
                                               "left",        "center",      "right", "bottomleft",
                                               "bottom",      "bottomright", NULL};
const char *const amc_map_blend_names[] = {
    "normal",      "add",        "multiply",   "screen",     "overlay",    "darken",    "lighten",
    "color-dodge", "color-burn", "hard-light", "soft-light", "difference", "exclusion", NULL};
const char *const amc_map_shape_names[] = {"rectangle", "ellipse", "capsule", "point", "polygon",
                                           "polyline",  "text",    "tile",    NULL};
const char *const amc_map_horizontal_names[] = {"left", "center", "right", "justify", NULL};
const char *const amc_map_vertical_names[] = {"top", "center", "bottom", NULL};
const char *const amc_map_layer_elements[] = {"layer", "objectgroup", "imagelayer", "group", NULL};
const char *const amc_map_layer_types[] = {"tilelayer", "objectgroup", "imagelayer", "group", NULL};

int amc_map_find_name(const char *const *names, const char *word) {
    for (int i = 0; names[i]; i++) {
        if (strcmp(names[i], word) == 0) return i;
    }
    return -1;
}
