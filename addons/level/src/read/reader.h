/* How a map is read.
 *
 * A front end, xml.c or json.c, turns one file into a tree of nodes, which has the shape of TMX
 * either way. The rest of this folder reads those trees, and does not know which format they had.
 *
 * The first failure is logged, and sets `has_failed`. From then on nothing more is logged, no file
 * is opened and no memory is given. So a function may read a row of attributes without looking at
 * each result, and need stop only where it would use memory that it was not given. */
#ifndef AMC_LEVEL_READ_READER_H
#define AMC_LEVEL_READ_READER_H

#include "base/arena.h"
#include "map/map.h"
#include "read/budget.h"

/** This is the state of one call of amc_map_read. */
typedef struct amc_map_reader {
    const char *function;
    bool has_failed;
    amc_map_prefix prefix;
    uint64_t spent[AMC_BUDGET_COUNT];
    /** The map is made in one arena. The other lasts until the end of the call. */
    amc_arena *arena, *scratch;

    /** The files are sorted by path, and the paths are in the order of reading. */
    struct amc_known_file **files;
    const char **paths;
    size_t file_count;
    int chain_length;

    amc_map_tileset **tilesets;
    size_t tileset_count;
} amc_map_reader;

/** This is a file while it is being read. */
typedef struct amc_document {
    amc_map_reader *reader;
    const char *path;
    /** The nodes are in this arena. */
    amc_arena *scratch;
    /** These say what the gids in the file mean. */
    const amc_map_gid_range *ranges;
    size_t range_count;
    int last_object_id;
} amc_document;

/** Marks the reading as failed. For the first failure, it returns what the error begins with.
 *  For any later one, it returns null. */
const char *amc_reader_fail(amc_map_reader *reader, amc_map_place place);

/** Fails with an error at a place. A format and its arguments follow. It gives false. */
#define amc_reader_refuse(reader, place, ...)                                                  \
    (amc_reader_fail(reader, place) && amc_addon_refuse((reader)->prefix.text, __VA_ARGS__) && \
     false)

#endif
