/* A study's tables. */
#ifndef AMC_PROFILE_TABLES_H
#define AMC_PROFILE_TABLES_H

#include "baseline.h"
#include "study.h"
#include "table.h"

/* Writes a row for each run of a sweep, or of a search for the capacity. */
void write_sizes(const table *out, const study *done);

/* Writes every measure of the study's subject. A comparison shows both runs side by side. */
void write_measures(const table *out, const study *done);

/* Writes the hooks and zones that took most time, and what each Manager took to draw. */
void write_names(const table *out, const outcome *result);

/* Writes the worst ticks and the worst frames, with their causes. */
void write_worst(const table *out, const outcome *result);

/* Writes what has become slower, if anything has. */
void write_slowdowns(const table *out, const baseline *compared);

#endif
