/* A table is written in the same way as text and as HTML. */
#ifndef AMC_PROFILE_TABLE_H
#define AMC_PROFILE_TABLE_H

#include "labels.h"

typedef struct table {
    FILE *out;
    text_format format;
} table;

/* Writes nothing in a table of text. */
void table_markup(const table *self, const char *html);

/* A note under the table may be null. */
void table_begin(const table *self);
void table_end(const table *self, const char *note);

/* `style` is the row's class in HTML. */
void table_begin_row(const table *self, const char *style);
void table_end_row(const table *self);

/* As in printf, a negative width aligns to the left. */
void table_cell(const table *self, int width, const char *format, ...) AMC_PRINTF(3, 4);
void table_milliseconds(const table *self, int width, double seconds);

/* Writes a row's last cell, which may be of any length. */
void table_last_cell(const table *self, const char *text);

#endif
