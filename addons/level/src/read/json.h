/* The front end for JSON, which gives Tiled's JSON the shape of TMX. */
#ifndef AMC_LEVEL_READ_JSON_H
#define AMC_LEVEL_READ_JSON_H

#include "read/node.h"

/** Parses a file, and returns what `read` makes of its tree, or null if parsing fails. The root is
 *  named for the file's "type", or else for the `kind` that is expected. */
void *amc_read_json(amc_document *document, const char *bytes, size_t size, const char *kind,
                    amc_root_reader *read);

#endif
