/* Reads custom properties, lays them over inherited ones, and checks their references. */
#ifndef AMC_LEVEL_READ_PROPERTIES_H
#define AMC_LEVEL_READ_PROPERTIES_H

#include "read/node.h"

/** Reads the <properties> in a node. */
amc_map_properties amc_read_properties(const amc_node *owner);

/** Returns both sets as one. Where both have a name, `over` wins, but two classes merge in turn. */
amc_map_properties amc_merge_properties(const amc_node *node, amc_map_properties under,
                                        amc_map_properties over);

/** Counts the final properties of a node against their limit, and notes each reference to an
 *  object, which may come later in the file. */
void amc_note_properties(const amc_node *node, amc_map_place place, amc_map_properties properties);

/** Fails unless each reference that has been noted is to an object of `scope`, and forgets them. */
void amc_check_references(amc_map_reader *reader, const amc_map *scope, const char *scope_name);

#endif
