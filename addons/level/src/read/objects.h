/* Reads objects, with what they inherit from their templates and their tiles. */
#ifndef AMC_LEVEL_READ_OBJECTS_H
#define AMC_LEVEL_READ_OBJECTS_H

#include "read/node.h"

/** Notes the ids that are taken in a map, or among the shapes of a tile. The objects there that
 * have none are given the next ones as they are read. */
void amc_reserve_object_ids(const amc_node *scope);

/** Reads the objects of an <objectgroup>. The count is 0 if it fails. */
const amc_map_object *amc_read_objects(const amc_node *group, size_t *count);

/** Fills in the `objects_by_id` of a map from its layers. */
void amc_index_objects(const amc_node *node, amc_map *map);

#endif
