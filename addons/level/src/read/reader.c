#include "read/reader.h"

const char *amc_reader_fail(amc_map_reader *reader, amc_map_place place) {
    if (reader->has_failed) return NULL;
    reader->has_failed = true;
    reader->prefix = amc_map_prefix_of(reader->function, place);
    return reader->prefix.text;
}
