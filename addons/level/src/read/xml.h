/* The front end for XML. */
#ifndef AMC_LEVEL_READ_XML_H
#define AMC_LEVEL_READ_XML_H

#include "read/node.h"

/** Parses a file, and returns what `read` makes of its tree, or null if parsing fails. Cells that
 *  are <tile> elements become the text of their parent, as CSV, since a node for each would take
 *  fifty times the memory. */
void *amc_read_xml(amc_document *document, const char *bytes, size_t size, amc_root_reader *read);

#endif
