/* The attributes of a node, as values. One that is missing or empty gives the fallback. One that is
 * wrong is refused, and gives the fallback too. */
#ifndef AMC_LEVEL_READ_ATTRIBUTES_H
#define AMC_LEVEL_READ_ATTRIBUTES_H

#include "read/node.h"

/** Returns an attribute as it was written, or "". It lasts as long as the node. */
const char *amc_node_raw(const amc_node *node, const char *name);

/** Fails if an attribute is missing or empty. */
bool amc_node_require(const amc_node *node, const char *name);

/** Returns an attribute as a text that the map keeps. */
const char *amc_node_string(const amc_node *node, const char *name);

/** Returns the class of an object or a tile, which most versions of Tiled save as "type". */
const char *amc_node_class(const amc_node *node);

double amc_node_number(const amc_node *node, const char *name, double low, double high,
                       double fallback);

/** Reads a number that must be whole. */
double amc_node_whole(const amc_node *node, const char *name, double low, double high,
                      double fallback);

int amc_node_int(const amc_node *node, const char *name, int low, int high, int fallback);

/** Reads two coordinates, which have the same fallback. */
amc_vec2 amc_node_vec2(const amc_node *node, const char *x, const char *y, double fallback);

bool amc_node_bool(const amc_node *node, const char *name, bool fallback);

amc_color amc_node_color(const amc_node *node, const char *name, amc_color fallback);

/** Returns the position of an attribute among some words, which end with a null. The first is the
 *  fallback. */
int amc_node_choice(const amc_node *node, const char *name, const char *const *words);

/** Reads the <image> in a node. If there is none, the path is empty. */
amc_map_image amc_node_image(const amc_node *owner);

#endif
