#include "read/shapes.h"

#include "map/names.h"
#include "read/attributes.h"
#include "read/number.h"

#include <string.h>

static const char *scan_coordinate(const char *text, double *value) {
    text = amc_scan_number(text, value);
    return text && fabs(*value) <= AMC_MAX_COORDINATE ? text : NULL;
}

/* TMX has the points as text, "0,0 16,0 16,8", with one comma for each. */
static void scan_points(const amc_node *node, const char *text, amc_vec2 *points, size_t count) {
    size_t i = 0;
    for (; i < count && text; i++) {
        text = scan_coordinate(text, &points[i].x);
        text = text && *text == ',' ? scan_coordinate(text + 1, &points[i].y) : NULL;
    }
    if (text && !text[strspn(text, " ")]) return;
    (void)amc_node_refuse(node, "point %zu of the %s must be x,y, with each from -1e9 to 1e9",
                          i + !!text, node->name);
}

static void read_points(const amc_node *node, amc_map_object *object) {
    const char *text = amc_node_raw(node, "points");
    size_t count = *text ? 0 : amc_node_count(node, "point");
    for (const char *c = text; *c; c++) count += *c == ',';
    amc_vec2 *points = amc_node_keep(node, count, sizeof *points);
    if (!points) return;
    object->points = points;
    object->point_count = count;
    if (*text) {
        scan_points(node, text, points, count);
        return;
    }
    const amc_node *point = amc_node_child(node, "point");
    for (; point; point = amc_node_next_alike(point)) *points++ = amc_node_vec2(point, "x", "y", 0);
}

static const amc_map_text *read_text(const amc_node *node) {
    amc_map_text *text = amc_node_keep(node, 1, sizeof *text);
    if (!text) return NULL;
    text->text = amc_node_keep_text(node, node->text, node->text_size);
    text->font_family = amc_node_string(node, "fontfamily");
    if (!*text->font_family) text->font_family = "sans-serif";
    /* Tiled writes -1 for a font whose size it has in points. */
    text->pixel_size = amc_node_int(node, "pixelsize", -1, AMC_MOST_PIXELS, 0);
    if (text->pixel_size <= 0) text->pixel_size = 16;
    text->color = amc_node_color(node, "color", AMC_RGB(0));
    text->wraps = amc_node_bool(node, "wrap", false);
    text->is_bold = amc_node_bool(node, "bold", false);
    text->is_italic = amc_node_bool(node, "italic", false);
    text->is_underlined = amc_node_bool(node, "underline", false);
    text->is_struck_out = amc_node_bool(node, "strikeout", false);
    text->has_kerning = amc_node_bool(node, "kerning", true);
    text->horizontal =
        (amc_map_text_alignment)amc_node_choice(node, "halign", amc_map_horizontal_names);
    text->vertical =
        (amc_map_text_alignment)amc_node_choice(node, "valign", amc_map_vertical_names);
    return text;
}

void amc_read_shape(const amc_node *node, amc_map_object *object) {
    for (const amc_node *child = node->first_child; child; child = child->next) {
        int shape = amc_map_find_name(amc_map_shape_names, child->name);
        if (shape <= AMC_MAP_RECTANGLE || shape == AMC_MAP_TILE) continue;
        object->shape = (amc_map_shape)shape;
        object->points = NULL;
        object->point_count = 0;
        object->text = shape == AMC_MAP_TEXT ? read_text(child) : NULL;
        if (shape == AMC_MAP_POLYGON || shape == AMC_MAP_POLYLINE) read_points(child, object);
    }
}
