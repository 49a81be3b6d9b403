/* A checkpoint is a lineage as JSON. docs/demos.md gives the format. A failure is logged. */
#ifndef COINS_CHECKPOINT_H
#define COINS_CHECKPOINT_H

#include "lineage.h"

#define CHECKPOINT_FORMAT "amc-coins"
enum { CHECKPOINT_VERSION = 1 };

/* Replaces the file whole. */
bool checkpoint_save(const lineage *line, const char *path);

/* Fills in a zeroed lineage, which must be freed even if this fails. */
bool checkpoint_load(lineage *line, const char *path);

#endif
