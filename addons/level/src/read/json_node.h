/* What the two halves of the front end for JSON share. */
#ifndef AMC_LEVEL_READ_JSON_NODE_H
#define AMC_LEVEL_READ_JSON_NODE_H

#include "read/json_parse.h"

/** Adds a child with room for attributes, at a step of a JSON path. It is null if that fails. */
amc_node *amc_tmj_add(amc_node *parent, const char *name, const char *key, int index, size_t room);

/** Returns a value as the text of an attribute. An array is "[...]", and an object "{...}", so that
 *  either is refused in place of a number. The text lasts as long as the node. */
const char *amc_tmj_text(amc_span file, const amc_node *node, const json_t *value);

/** Adds an attribute to a node that has room for it. */
void amc_tmj_set(amc_node *node, const char *name, const char *value);

/** These fail at the node unless the value is of that type. */
bool amc_tmj_expect_object(const amc_node *node, const json_t *value);
bool amc_tmj_expect_array(const amc_node *node, const char *key, const json_t *value);

/** Adds the <properties> of a node. Before Tiled 1.2, they were an object of values, and `types`
 *  was another beside it. */
void amc_tmj_add_properties(amc_span file, amc_node *owner, json_t *properties, json_t *types);

#endif
