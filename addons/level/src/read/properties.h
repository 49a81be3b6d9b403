/* Reads custom properties, and lays them over inherited ones. */
#ifndef AMC_LEVEL_READ_PROPERTIES_H
#define AMC_LEVEL_READ_PROPERTIES_H

#include "read/node.h"

/** Reads the <properties> in a node. */
amc_map_properties amc_read_properties(const amc_node *owner);

/** Returns both sets as one. Where both have a name, `over` wins, but two classes merge in turn. */
amc_map_properties amc_merge_properties(const amc_node *node, amc_map_properties under,
                                        amc_map_properties over);

/** Counts the final properties of a node, with their members, against their limit. */
void amc_count_properties(const amc_node *node, amc_map_properties properties);

#endif
