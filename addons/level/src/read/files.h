/* Opens the files of a map, each once, and tells their formats by what they hold. */
#ifndef AMC_LEVEL_READ_FILES_H
#define AMC_LEVEL_READ_FILES_H

#include "read/node.h"

/** Returns what `read` makes, or has made, of a file that holds a `kind`: "map", "tileset" or
 *  "template". The map must keep the path, and `from` is the node that gave it. The result is null
 *  if it fails. */
void *amc_read_named_file(const amc_node *from, const char *path, const char *kind,
                          amc_root_reader *read);

#endif
