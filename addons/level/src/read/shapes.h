/* Reads the shape of an object. */
#ifndef AMC_LEVEL_READ_SHAPES_H
#define AMC_LEVEL_READ_SHAPES_H

#include "read/node.h"

/** If a node has a shape in it, this gives the object that shape, with its points or its text. */
void amc_read_shape(const amc_node *node, amc_map_object *object);

#endif
