#include "read/cells.h"

#include "read/attributes.h"
#include "read/gids.h"
#include "read/number.h"
#include "read/unpack.h"

#include <amc/tiling.h>

#include <inttypes.h>

typedef struct format {
    bool is_base64;
    amc_compression compression;
} format;

/* Reads a gid and the comma after it. Returns the rest of the text, or null if that is no gid. */
static const char *scan_gid(const char *c, const char *end, uint32_t *gid) {
    const char *start = c;
    uint64_t value = 0;
    for (; c < end && amc_is_digit(*c) && value <= UINT32_MAX; c++) {
        value = value * 10 + (uint64_t)(*c - '0');
    }
    if (c == start || value > UINT32_MAX) return NULL;
    *gid = (uint32_t)value;
    /* A script that keeps every number as a float writes 1.0. */
    if (c < end && *c == '.') {
        for (c++; c < end && *c == '0';) c++;
    }
    c = amc_skip_space(c, end);
    if (c == end) return c;
    return *c == ',' ? amc_skip_space(c + 1, end) : NULL;
}

static size_t cell_count(amc_map_rect area) {
    return (size_t)area.width * (size_t)area.height;
}

static bool read_csv(const amc_node *node, amc_map_rect area, uint32_t *gids) {
    const char *end = node->text + node->text_size;
    size_t count = 0, wanted = cell_count(area);
    for (const char *c = amc_skip_space(node->text, end); c < end; count++) {
        uint32_t spare;
        c = scan_gid(c, end, count < wanted ? &gids[count] : &spare);
        if (c) continue;
        return amc_node_refuse(
            node, "the cell (%d, %d) must be a whole number from 0 to %" PRIu32 ", before a comma",
            area.x + (int)(count % (size_t)area.width), area.y + (int)(count / (size_t)area.width),
            UINT32_MAX);
    }
    return count == wanted || amc_node_refuse(node, "the data has %zu cells, and %d by %d are %zu",
                                              count, area.width, area.height, wanted);
}

static bool read_base64(const amc_node *node, amc_compression compression, size_t count,
                        uint32_t *gids) {
    if (!amc_unpack_text(node, compression, gids, count * sizeof *gids)) return false;
    const unsigned char *b = (const unsigned char *)gids;
    for (size_t i = 0; i < count; i++, b += 4) {
        gids[i] = b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24;
    }
    return true;
}

bool amc_check_cell_counts(const amc_node *node, int64_t columns, int64_t rows) {
    if (columns <= AMC_MAX_TILING_SIDE && rows <= AMC_MAX_TILING_SIDE &&
        columns * rows <= AMC_MAX_CELLS) {
        return true;
    }
    return amc_node_refuse(node,
                           "the cells span %" PRId64 " by %" PRId64
                           "; they may span %d on a side, and %d in all",
                           columns, rows, AMC_MAX_TILING_SIDE, AMC_MAX_CELLS);
}

static amc_map_rect enclose(amc_map_rect a, amc_map_rect b) {
    int right = a.x + a.width > b.x + b.width ? a.x + a.width : b.x + b.width;
    int bottom = a.y + a.height > b.y + b.height ? a.y + a.height : b.y + b.height;
    int left = a.x < b.x ? a.x : b.x, top = a.y < b.y ? a.y : b.y;
    return (amc_map_rect){left, top, right - left, bottom - top};
}

/* Reads the text of a node as one more chunk of a layer. Tiled takes no text as no cells. */
static void add_chunk(const amc_node *node, format how, amc_map_rect area, amc_map_layer *layer,
                      amc_map_chunk *chunks) {
    if (amc_node_is_blank(node)) return;
    if (!area.width || !area.height) {
        (void)amc_node_refuse(node, "there is data for %d by %d cells", area.width, area.height);
        return;
    }
    layer->bounds = layer->chunk_count ? enclose(layer->bounds, area) : area;
    if (!amc_check_cell_counts(node, layer->bounds.width, layer->bounds.height)) return;
    size_t count = cell_count(area);
    if (!amc_node_spend(node, AMC_BUDGET_CELLS, count)) return;
    uint32_t *gids = amc_node_take(node, &node->document->reader->arena, count, sizeof *gids);
    if (!gids) return;
    if (how.is_base64 ? read_base64(node, how.compression, count, gids)
                      : read_csv(node, area, gids)) {
        amc_use_cells(node, area, gids);
    }
    chunks[layer->chunk_count++] = (amc_map_chunk){area, gids};
}

static int read_cell_coordinate(const amc_node *node, const char *name) {
    return amc_node_int(node, name, -AMC_FARTHEST_CELL, AMC_FARTHEST_CELL, 0);
}

/* Reads an area that is measured from the corner of `outer`, and has its size by default. */
static amc_map_rect read_area(const amc_node *node, amc_map_rect outer) {
    amc_map_rect area;
    area.x = outer.x + read_cell_coordinate(node, "x");
    area.y = outer.y + read_cell_coordinate(node, "y");
    area.width = amc_node_int(node, "width", 0, 2 * AMC_FARTHEST_CELL, outer.width);
    area.height = amc_node_int(node, "height", 0, 2 * AMC_FARTHEST_CELL, outer.height);
    return area;
}

static format read_format(const amc_node *data) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    format how = {.is_base64 = amc_node_choice(data, "encoding", encodings)};
    if (how.is_base64) {
        how.compression =
            (amc_compression)amc_node_choice(data, "compression", amc_compression_names);
    }
    return how;
}

void amc_read_cells(const amc_node *node, const amc_map *map, amc_map_layer *layer) {
    const amc_node *data = amc_node_child(node, "data");
    if (!data) return;
    if (amc_node_next_alike(data)) (void)amc_node_refuse(node, "the layer has its data twice");
    format how = read_format(data);
    amc_map_rect area = read_area(node, (amc_map_rect){0, 0, map->width, map->height});
    amc_map_rect corner = {area.x, area.y, 0, 0};
    area.x += read_cell_coordinate(node, "startx");
    area.y += read_cell_coordinate(node, "starty");

    amc_map_chunk *chunks = amc_node_keep(node, amc_node_count(data, "chunk") + 1, sizeof *chunks);
    if (!chunks) return;
    layer->chunks = chunks;
    add_chunk(data, how, area, layer, chunks);
    const amc_node *chunk = amc_node_child(data, "chunk");
    for (; chunk && !amc_node_failed(node); chunk = amc_node_next_alike(chunk)) {
        add_chunk(chunk, how, read_area(chunk, corner), layer, chunks);
    }
    if (amc_node_failed(node)) return;

    /* A level has a cell for every place within the bounds, so the gaps between chunks count too.
     */
    size_t gaps = cell_count(layer->bounds);
    for (size_t i = 0; i < layer->chunk_count; i++) {
        gaps -= gaps < cell_count(chunks[i].area) ? gaps : cell_count(chunks[i].area);
    }
    amc_node_spend(node, AMC_BUDGET_CELLS, gaps);
}
