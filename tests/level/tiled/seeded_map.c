/* The maps leave out three things that tmxrasterizer 1.8 gets wrong, and amc does not:
 *
 * - It tints a translucent pixel lighter than an opaque one, so the glass has no tint.
 * - It lets columns of hexagons drift from their own grid if the side is odd, so theirs is even.
 * - It moves a flipped tile by a pixel if it lies halfway between two. So no offset ends in a half,
 *   and isometric cells of an odd height are flipped only from left to right. */
#include "seeded_map.h"

#include "seeded_tilesets.h"
#include "support/check.h"

#include <zlib.h>
#include <zstd.h>

enum { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL, ORIENTATIONS };
enum { CSV, XML, BASE64, ZLIB, GZIP, ZSTD, ENCODINGS };
enum { CHUNK = 16, LARGEST_SIDE = 32, MOST_CELLS = LARGEST_SIDE * LARGEST_SIDE };
static const uint32_t FLIP_X = 1u << 31, FLIP_Y = 1u << 30, FLIP_DIAGONAL = 1u << 29;

typedef enum content { GROUND_TILES, TALL_TILES, GLASS_TILES } content;

static struct {
    FILE *file;
    amc_rng rng;
    map_fault fault;
    int orientation, encoding, columns, rows, cell_width, cell_height, last_id;
    bool is_infinite;
    /* An infinite map has two by two chunks, from this cell on. */
    int left, top;
} map;

static int any(int low, int high) {
    return amc_rng_int(&map.rng, low, high);
}

static bool one_in(int odds) {
    return any(1, odds) == 1;
}

/* Half of these are whole. The rest are in sevenths, so that no sum of them is near a half. */
static double any_length(int low, int high) {
    return one_in(2) ? any(low, high) : any(7 * low, 7 * high) / 7.0;
}

static uint32_t any_tall_tile(void) {
    return (uint32_t)(one_in(2) ? PROPS + any(0, TILES - 1) : THINGS + 2 * any(0, TILES - 1));
}

static uint32_t any_cell(content kind) {
    if (kind == GROUND_TILES ? one_in(10) : !one_in(8)) return 0;
    uint32_t first = kind == GLASS_TILES ? GLASS : GROUND;
    uint32_t gid = kind == TALL_TILES ? any_tall_tile() : first + (uint32_t)any(0, TILES - 1);
    if (one_in(3)) gid |= (uint32_t)any(0, 15) << 28;
    if (map.orientation == ISOMETRIC && map.cell_height % 2) gid &= ~(FLIP_Y | FLIP_DIAGONAL);
    bool has_one_mirror = !(gid & FLIP_X) != !(gid & FLIP_Y);
    if (map.fault == SWAPPED_FLIPS && kind == GROUND_TILES && gid & FLIP_DIAGONAL && has_one_mirror)
        gid ^= FLIP_X | FLIP_Y;
    return gid;
}

static size_t deflate_into(uint8_t *packed, size_t capacity, uint8_t *bytes, size_t size) {
    z_stream stream = {.avail_in = (uInt)size, .avail_out = (uInt)capacity};
    stream.next_in = bytes;
    stream.next_out = packed;
    int window = map.encoding == GZIP ? MAX_WBITS + 16 : MAX_WBITS;
    assert_int_equal(deflateInit2(&stream, 6, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY), Z_OK);
    assert_int_equal(deflate(&stream, Z_FINISH), Z_STREAM_END);
    deflateEnd(&stream);
    return stream.total_out;
}

static void write_base64(const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (at + i < size ? bytes[at + i] : 0u);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[group >> (18 - 6 * i) & 63] : '=', map.file);
    }
}

static void write_cells(content kind, int count) {
    uint8_t bytes[4 * MOST_CELLS], packed[2 * sizeof bytes];
    size_t size = 0;
    for (int i = 0; i < count; i++) {
        uint32_t gid = any_cell(kind);
        if (map.encoding == CSV) fprintf(map.file, i ? ",%u" : "%u", gid);
        if (map.encoding == XML) fprintf(map.file, "<tile gid='%u'/>", gid);
        for (int shift = 0; shift < 32; shift += 8) bytes[size++] = (uint8_t)(gid >> shift);
    }
    if (map.encoding == BASE64) write_base64(bytes, size);
    if (map.encoding == ZLIB || map.encoding == GZIP)
        write_base64(packed, deflate_into(packed, sizeof packed, bytes, size));
    if (map.encoding == ZSTD)
        write_base64(packed, ZSTD_compress(packed, sizeof packed, bytes, size, 3));
}

/* Writes the rest of a tile layer, whose first tag is open. */
static void write_tiles(content kind) {
    static const char *const encodings[] = {" encoding='csv'",
                                            "",
                                            " encoding='base64'",
                                            " encoding='base64' compression='zlib'",
                                            " encoding='base64' compression='gzip'",
                                            " encoding='base64' compression='zstd'"};
    fprintf(map.file, " width='%d' height='%d'>\n<data%s>", map.columns, map.rows,
            encodings[map.encoding]);
    if (!map.is_infinite) write_cells(kind, map.columns * map.rows);
    for (int i = 0; map.is_infinite && i < 4; i++) {
        if (kind != GROUND_TILES && one_in(4)) continue;
        fprintf(map.file, "<chunk x='%d' y='%d' width='%d' height='%d'>", map.left + i % 2 * CHUNK,
                map.top + i / 2 * CHUNK, CHUNK, CHUNK);
        write_cells(kind, CHUNK * CHUNK);
        fputs("</chunk>\n", map.file);
    }
    fputs("</data></layer>\n", map.file);
}

static void open_layer(const char *element, const char *name) {
    fprintf(map.file, "<%s id='%d' name='%s'", element, ++map.last_id, name);
}

static void write_pair(const char *x_name, double x, const char *y_name, double y) {
    fprintf(map.file, " %s='%g' %s='%g'", x_name, x, y_name, y);
}

static void write_any_pair(const char *x_name, const char *y_name, int low, int high) {
    double x = any_length(low, high), y = any_length(low, high);
    write_pair(x_name, x, y_name, y);
}

static void write_style(bool may_tint) {
    if (one_in(2)) write_any_pair("offsetx", "offsety", -20, 20);
    if (one_in(2)) write_pair("parallaxx", any(0, 8) / 4.0, "parallaxy", 0.5);
    if (one_in(3)) fprintf(map.file, " opacity='%g'", any(50, 99) / 100.0);
    if (may_tint && one_in(2)) {
        int alpha = one_in(2) ? 255 : any(128, 255), color = any(0, 0xFFFFFF) | 0x404040;
        fprintf(map.file, " tintcolor='#%02x%06x'", (unsigned)alpha, (unsigned)color);
    }
}

/* Opens an object's tag, somewhere on the map. */
static void open_object(void) {
    int width = map.orientation == ISOMETRIC ? map.cell_height : map.cell_width;
    int height = map.orientation >= STAGGERED ? map.cell_height * 2 / 3 : map.cell_height;
    double x = any_length(map.left * width, (map.left + map.columns) * width);
    double y = any_length(map.top * height, (map.top + map.rows) * height);
    fprintf(map.file, "<object id='%d' x='%g' y='%g'", ++map.last_id, x, y);
    if (one_in(3))
        fprintf(map.file, " rotation='%g'", one_in(2) ? 90 * any(-1, 3) : any_length(-180, 180));
}

static void write_tile_objects(void) {
    open_layer("objectgroup", "sprites");
    write_style(true);
    fprintf(map.file, " draworder='%s'>\n", one_in(2) ? "index" : "topdown");
    for (int i = 0; i < 60; i++) {
        open_object();
        uint32_t gid = any_tall_tile();
        gid |= (uint32_t)any(0, 3) << 30;
        fprintf(map.file, " gid='%u'", map.fault == MIRRORED_OBJECTS ? gid ^ FLIP_X : gid);
        if (one_in(2)) write_any_pair("width", "height", 10, 70);
        fputs(one_in(10) ? " visible='0'/>\n" : "/>\n", map.file);
    }
    open_object();
    fputs(" template='" TILE_TEMPLATE "'/>\n</objectgroup>\n", map.file);
}

static void write_shapes(void) {
    static const char *const bodies[] = {"",
                                         "<ellipse/>",
                                         "<text pixelsize='9' color='#ffcc00'>Exit</text>",
                                         "<point/>",
                                         "<polygon points='0,0 40,-10 22.5,12 35,40 -8,25'/>",
                                         "<polyline points='3,2 30,20 50,-12.25 70,0'/>"};
    open_layer("objectgroup", "shapes");
    write_style(true);
    if (one_in(2)) fprintf(map.file, " color='#%06x'", (unsigned)any(0, 0xFFFFFF));
    fputs(">\n", map.file);
    for (int i = 0; i < 6; i++) {
        open_object();
        if (i < 3) write_any_pair("width", "height", 20, 50);
        fprintf(map.file, ">%s</object>\n", bodies[i]);
    }
    open_object();
    fputs(" template='" SHAPE_TEMPLATE "'/>\n", map.file);
    open_object();
    fputs(" name='no size'/>\n</objectgroup>\n", map.file);
}

static void write_backdrop(void) {
    open_layer("imagelayer", "backdrop");
    write_style(true);
    int repeats = any(0, 3);
    fprintf(map.file, " repeatx='%d' repeaty='%d'>", repeats & 1, repeats >> 1);
    fputs("<image source='" BACKDROP "' trans='ff00ff'/></imagelayer>\n", map.file);
}

static void open_group(const char *name) {
    open_layer("group", name);
    write_style(true);
    fputs(">\n", map.file);
}

static void write_layers(void) {
    write_backdrop();
    open_layer("layer", "ground");
    write_style(true);
    write_tiles(GROUND_TILES);

    open_group("outer");
    open_group("inner");
    open_layer("layer", "props");
    write_pair("offsetx", map.fault == SHIFTED_PROPS, "offsety", 0);
    write_tiles(TALL_TILES);
    write_tile_objects();
    fputs("</group>\n", map.file);
    write_shapes();
    fputs("</group>\n", map.file);

    open_layer("group", "hidden");
    fputs(" visible='0' offsetx='-25' offsety='25'>\n", map.file);
    write_backdrop();
    write_tile_objects();
    open_layer("layer", "secret");
    fputs(" offsetx='50'", map.file);
    write_tiles(GROUND_TILES);
    fputs("</group>\n", map.file);

    open_layer("layer", "glass");
    write_style(false);
    write_tiles(GLASS_TILES);
}

static void open_map(int round) {
    static const char *const orientations[] = {"orthogonal", "isometric", "staggered", "hexagonal"};
    static const char *const orders[] = {"right-down", "right-up", "left-down", "left-up"};
    fprintf(map.file,
            "<?xml version='1.0' encoding='UTF-8'?>\n<map version='1.8' orientation='%s'"
            " renderorder='%s' width='%d' height='%d' tilewidth='%d' tileheight='%d' infinite='%d'"
            " backgroundcolor='#336699'",
            orientations[map.orientation], orders[round % 4], map.columns, map.rows, map.cell_width,
            map.cell_height, map.is_infinite);
    if (map.orientation >= STAGGERED) {
        fprintf(map.file, " staggeraxis='%s' staggerindex='%s'", round & 1 ? "x" : "y",
                round & 2 ? "even" : "odd");
    }
    if (map.orientation == HEXAGONAL)
        fprintf(map.file, " hexsidelength='%d'", round & 1 ? 2 * any(3, 8) : any(5, 16));
    if (one_in(2)) write_any_pair("parallaxoriginx", "parallaxoriginy", -100, 300);
    fputs(">\n", map.file);
}

void write_seeded_map(const char *path, int seed, map_fault fault) {
    int round = seed / ORIENTATIONS;
    map.file = fopen(path, "w");
    assert_non_null(map.file);
    map.rng = (amc_rng){(uint64_t)seed};
    map.fault = fault;
    map.last_id = 0;
    map.orientation = seed % ORIENTATIONS;
    map.encoding = (round + map.orientation) % ENCODINGS;
    map.is_infinite = round % 3 == 2;
    map.columns = map.is_infinite ? 2 * CHUNK : any(20, LARGEST_SIDE);
    map.rows = map.is_infinite ? 2 * CHUNK : any(20, LARGEST_SIDE);
    map.left = map.is_infinite ? CHUNK * any(-2, 0) : 0;
    map.top = map.is_infinite ? CHUNK * any(-1, 0) : 0;
    map.cell_width = any(20, 48);
    map.cell_height = any(18, 33);

    open_map(round);
    write_tilesets(map.file, &map.rng, map.cell_width, map.cell_height);
    write_layers();
    fputs("</map>\n", map.file);
    assert_int_equal(fclose(map.file), 0);
}
