/* The words for what a report names. They hold users' names, so they are printed only through
 * write_text. */
#ifndef AMC_PROFILE_LABELS_H
#define AMC_PROFILE_LABELS_H

#include "outcome.h"

#include <stdio.h>

typedef enum text_format { FORMAT_TEXT, FORMAT_HTML } text_format;

/* Writes a text so that it stays text: it makes no markup, starts no line and steers no terminal.
 */
void write_text(FILE *out, text_format format, const char *text);

/* This holds several names of the greatest length. */
enum { LABEL_SIZE = 1536 };

typedef struct label {
    char text[LABEL_SIZE];
} label;

const char *measure_label(amc_measure measure);
const char *threads_label(const outcome *result);

/* These are the report's lists of times by name. The array ends in null. */
extern const char *const NAMED_LISTS[];

/* Describes an entry of one of those lists, as in `refresh of Control "plan"`. */
label entry_label(const char *list, const json_t *entry);

/* Describes a cause of one of the worst turns: who worked, or else why the thread did not. */
label cause_label(const json_t *cause);

#endif
