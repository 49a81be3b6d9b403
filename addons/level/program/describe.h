/* What `amc-level MAP --describe` prints. docs/level-format.md gives its shape. */
#ifndef AMC_LEVEL_PROGRAM_DESCRIBE_H
#define AMC_LEVEL_PROGRAM_DESCRIBE_H

#include <stdbool.h>
#include <stdio.h>

/** Reads a map, and prints its layers and objects as JSON. It needs no Application. If it fails, it
 *  logs one error and returns false. */
bool describe_map(const char *path, FILE *out);

#endif
