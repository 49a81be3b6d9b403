/* A study's tables, as text or as HTML. */
#ifndef AMC_PROFILE_TABLE_H
#define AMC_PROFILE_TABLE_H

#include "study.h"

#include <stdio.h>

typedef enum table_format { TABLE_TEXT, TABLE_HTML } table_format;

/* Writes every measure of the study's subject. A comparison shows both trials side by side. */
void write_measures(FILE *out, table_format format, const study *done);

/* Writes a row for each trial of a sweep, or of a search for the capacity. */
void write_sizes(FILE *out, table_format format, const study *done);

#endif
