/* The paths that one file gives for others. */
#ifndef AMC_LEVEL_READ_PATH_H
#define AMC_LEVEL_READ_PATH_H

#include "read/node.h"

/** Takes a path as a node's file has it, and returns one that opens from the working directory,
 *  which the map keeps. It has forward slashes, and "." and ".." are worked out as Tiled does it,
 *  without asking the disk. A URL that is not a file's stays as it is, and so does "". */
const char *amc_resolve_path(const amc_node *node, const char *written);

#endif
