/* Tiled's words for the enums of map.h. Each list is in its enum's order, and ends with a null. */
#ifndef AMC_LEVEL_MAP_NAMES_H
#define AMC_LEVEL_MAP_NAMES_H

extern const char *const amc_map_orientation_names[];
extern const char *const amc_map_render_order_names[];
extern const char *const amc_map_alignment_names[];
extern const char *const amc_map_blend_names[];
extern const char *const amc_map_shape_names[];
extern const char *const amc_map_horizontal_names[];
extern const char *const amc_map_vertical_names[];

/** These are the elements that hold each kind of layer in TMX, and the types of each in JSON. */
extern const char *const amc_map_layer_elements[];
extern const char *const amc_map_layer_types[];

/** Returns the position of a word in such a list, or -1. */
int amc_map_find_name(const char *const *names, const char *word);

#endif
