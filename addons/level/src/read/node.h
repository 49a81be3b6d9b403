/* The tree that a front end makes of a file. A failure in these functions names the node's place.
 */
#ifndef AMC_LEVEL_READ_NODE_H
#define AMC_LEVEL_READ_NODE_H

#include "read/reader.h"

typedef struct amc_attribute {
    const char *name, *value;
} amc_attribute;

/** This is an element of TMX, or what stands for it in JSON. */
typedef struct amc_node {
    amc_document *document;
    const char *name;
    amc_attribute *attributes;
    size_t attribute_count;
    /** The text has no terminator. */
    const char *text;
    size_t text_size;
    struct amc_node *parent, *first_child, *last_child, *next;

    /** XML gives the place as a line. JSON gives a step from the parent: a key, which may be null,
     *  and then an index, which may be -1. */
    unsigned long line;
    const char *key;
    int index;
    /** This marks a property whose type JSON did not give. */
    bool is_untyped;
} amc_node;

/** This is the second half of a front end, which makes something of the root of a tree. */
typedef void *amc_root_reader(const amc_node *root);

/** Adds a last child with room for attributes, or makes a root. Returns null if it fails. */
amc_node *amc_node_add(amc_document *document, amc_node *parent, const char *name, size_t room);

/** Returns a node that stands for a line of a file, or with 0 for all of it. */
amc_node amc_node_at_line(amc_document *document, unsigned long line);

/** These return the first child of that name, and the next sibling of the same name, or null. */
const amc_node *amc_node_child(const amc_node *node, const char *name);
const amc_node *amc_node_next_alike(const amc_node *node);

size_t amc_node_count(const amc_node *node, const char *name);

/** Returns whether a node's text is nothing but white space. */
bool amc_node_is_blank(const amc_node *node);

/** Returns a node's place, which lasts as long as the map. */
amc_map_place amc_node_place(const amc_node *node);

static inline bool amc_node_failed(const amc_node *node) {
    return node->document->reader->has_failed;
}

/** Fails with an error at a node. A format and its arguments follow. It gives false. */
#define amc_node_refuse(node, ...) \
    amc_reader_refuse((node)->document->reader, amc_node_place(node), __VA_ARGS__)

/** Counts an amount against a limit, and fails past it. */
bool amc_node_spend(const amc_node *node, amc_budget budget, uint64_t amount);

/** Returns a zeroed array from an arena, or null if it fails. An empty array is not null. */
void *amc_node_take(const amc_node *node, amc_arena **arena, size_t count, size_t size);

/** Does so for an array that the map keeps, which counts against the limit on memory. */
void *amc_node_keep(const amc_node *node, size_t count, size_t size);

/** Returns a terminated copy that the map keeps, or "" if it fails. */
const char *amc_node_keep_text(const amc_node *node, const char *text, size_t size);

#endif
