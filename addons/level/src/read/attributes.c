#include "read/attributes.h"

#include "map/names.h"
#include "read/number.h"
#include "read/path.h"

#include <stdio.h>
#include <string.h>

const char *amc_node_raw(const amc_node *node, const char *name) {
    for (size_t i = 0; i < node->attribute_count; i++) {
        if (strcmp(node->attributes[i].name, name) == 0) return node->attributes[i].value;
    }
    return "";
}

bool amc_node_require(const amc_node *node, const char *name) {
    return *amc_node_raw(node, name) || amc_node_refuse(node, "the %s has no %s", node->name, name);
}

const char *amc_node_string(const amc_node *node, const char *name) {
    const char *text = amc_node_raw(node, name);
    return amc_node_keep_text(node, text, strlen(text));
}

const char *amc_node_class(const amc_node *node) {
    return amc_node_string(node, *amc_node_raw(node, "class") ? "class" : "type");
}

static void refuse_value(const amc_node *node, const char *name, const char *allowed) {
    (void)amc_node_refuse(node, "the %s of the %s is \"%.80s\"; it must be %s", name, node->name,
                          amc_node_raw(node, name), allowed);
}

static double read_number(const amc_node *node, const char *name, double low, double high,
                          double fallback, bool is_whole) {
    const char *text = amc_node_raw(node, name);
    if (!*text) return fallback;
    double number = 0;
    const char *rest = amc_scan_number(text, &number);
    if (!rest || *rest) {
        refuse_value(node, name, is_whole ? "a whole number" : "a number, such as 1.5");
    } else if (number < low || number > high || (is_whole && number != floor(number))) {
        char allowed[96];
        snprintf(allowed, sizeof allowed, "%sfrom %.0f to %.0f", is_whole ? "a whole number " : "",
                 low, high);
        refuse_value(node, name, allowed);
    } else {
        return number;
    }
    return fallback;
}

double amc_node_number(const amc_node *node, const char *name, double low, double high,
                       double fallback) {
    return read_number(node, name, low, high, fallback, false);
}

double amc_node_whole(const amc_node *node, const char *name, double low, double high,
                      double fallback) {
    return read_number(node, name, low, high, fallback, true);
}

int amc_node_int(const amc_node *node, const char *name, int low, int high, int fallback) {
    return (int)amc_node_whole(node, name, low, high, fallback);
}

amc_vec2 amc_node_vec2(const amc_node *node, const char *x, const char *y, double fallback) {
    amc_vec2 v;
    v.x = amc_node_number(node, x, -AMC_MAX_COORDINATE, AMC_MAX_COORDINATE, fallback);
    v.y = amc_node_number(node, y, -AMC_MAX_COORDINATE, AMC_MAX_COORDINATE, fallback);
    return v;
}

bool amc_node_bool(const amc_node *node, const char *name, bool fallback) {
    static const char *const words[] = {"false", "true", "0", "1", NULL};
    return *amc_node_raw(node, name) ? amc_node_choice(node, name, words) % 2 : fallback;
}

amc_color amc_node_color(const amc_node *node, const char *name, amc_color fallback) {
    const char *text = amc_node_raw(node, name);
    amc_color color = fallback;
    if (*text && !amc_scan_color(text, &color)) refuse_value(node, name, "#RRGGBB or #AARRGGBB");
    return color;
}

int amc_node_choice(const amc_node *node, const char *name, const char *const *words) {
    const char *text = amc_node_raw(node, name);
    int position = *text ? amc_map_find_name(words, text) : 0;
    if (position >= 0) return position;
    char allowed[256] = "";
    for (size_t i = 0; words[i]; i++) {
        const char *separator = i == 0 ? "" : words[i + 1] ? ", " : " or ";
        size_t used = strlen(allowed);
        snprintf(allowed + used, sizeof allowed - used, "%s%s", separator, words[i]);
    }
    refuse_value(node, name, allowed);
    return 0;
}

amc_map_image amc_node_image(const amc_node *owner) {
    const amc_node *node = amc_node_child(owner, "image");
    if (!node) return (amc_map_image){.path = "", .place.file = owner->document->path};
    const char *source = amc_node_raw(node, "source");
    if ((!*source && amc_node_child(node, "data")) || strncmp(source, "data:", 5) == 0) {
        (void)amc_node_refuse(node, "embedded images are not supported; save the image as a file");
    }
    amc_map_image image = {.place = amc_node_place(node)};
    image.path = amc_resolve_path(node, source);
    /* Tiled writes -1 for the size of an image that it could not load. */
    image.width = amc_node_int(node, "width", -1, AMC_MOST_PIXELS, 0);
    image.height = amc_node_int(node, "height", -1, AMC_MOST_PIXELS, 0);
    if (image.width <= 0 || image.height <= 0) image.width = image.height = 0;
    if (*amc_node_raw(node, "trans")) image.transparent = amc_node_color(node, "trans", 0) | 0xFF;
    return image;
}
