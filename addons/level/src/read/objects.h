/* Reads objects, with what they inherit from their templates and their tiles. */
#ifndef AMC_LEVEL_READ_OBJECTS_H
#define AMC_LEVEL_READ_OBJECTS_H

#include "read/node.h"

/** Reads the objects of an <objectgroup>. The count is 0 if it fails. */
const amc_map_object *amc_read_objects(const amc_node *group, size_t *count);

/** Fills in the `objects_by_id` of a map from its layers. */
void amc_index_objects(const amc_node *node, amc_map *map);

#endif
