/* Where in which file a part of a map was written, so that an error can point to it. */
#ifndef AMC_LEVEL_MAP_PLACE_H
#define AMC_LEVEL_MAP_PLACE_H

#include <amc/base.h>

#include <stdarg.h>

typedef struct amc_map_place {
    const char *file;
    /** XML has a line, from 1. It is 0 for JSON, and for a file as a whole. */
    unsigned long line;
    /** JSON has a path, such as "layers[2].objects[0]". It is otherwise null or empty. */
    const char *json_path;
} amc_map_place;

/** Logs the error "function: file:line: reason" or "function: file: path: reason", and returns
 *  false. Control characters are escaped, so that text from a map cannot break the line. */
bool amc_map_refuse(const char *function, amc_map_place place, const char *format, ...)
    AMC_PRINTF(3, 4);

bool amc_map_refuse_list(const char *function, amc_map_place place, const char *format,
                         va_list arguments) AMC_PRINTF(3, 0);

#endif
