/* What a run writes: its lines on stdout, its CSV and its checkpoint. A failure is logged. */
#ifndef COINS_OUTPUTS_H
#define COINS_OUTPUTS_H

#include "lineage.h"
#include "options.h"

#include <stdio.h>

typedef struct outputs {
    const char *csv_path, *checkpoint_path;
    FILE *csv;
    /* The checkpoint on the disk has so many generations. */
    int saved;
} outputs;

/* Checks every path before it changes any file. Then it writes the lineage as it stands, so the CSV
 * of a resumed run begins with the checkpoint's rows, whatever a killed run left in it. */
bool outputs_open(outputs *self, const options *given, const lineage *line);

/* Writes the generation that has just finished. */
bool outputs_add_generation(outputs *self, const lineage *line);

/* Brings the checkpoint up to date, and closes the CSV. */
bool outputs_close(outputs *self, const lineage *line);

#endif
