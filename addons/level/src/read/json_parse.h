/* Parses JSON with Jansson, but leaves the numbers in the file.
 *
 * Jansson takes 40 bytes for each cell of a layer, and reads fractions by the locale, which aborts
 * in some. So it is shown the file with an offset in place of each number, and of each flat array
 * that is called "data". The offset says where in the file that text begins. */
#ifndef AMC_LEVEL_READ_JSON_PARSE_H
#define AMC_LEVEL_READ_JSON_PARSE_H

#include "read/node.h"

#include <jansson.h>

/** This is a part of a file, which has no terminator. */
typedef struct amc_span {
    const char *start;
    size_t size;
} amc_span;

/** Returns the tree of a file, for json_decref to free, or null if it fails. */
json_t *amc_tmj_parse(amc_document *document, amc_span file);

/** Returns the text that an integer of the tree stands for: a number, or an array in brackets. */
amc_span amc_tmj_source(amc_span file, const json_t *offset);

#endif
