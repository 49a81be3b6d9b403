/* Reads tilesets, embedded or in files of their own. */
#ifndef AMC_LEVEL_READ_TILESETS_H
#define AMC_LEVEL_READ_TILESETS_H

#include "read/node.h"

/** Reads the tilesets of a map or a template, and gives its document their ranges of gids. */
void amc_read_tilesets(const amc_node *root);

#endif
