#include "seeded_tilesets.h"

#include "support/check.h"
#include "support/files.h"

#include <stdlib.h>

/* clang-tidy is to judge amc's code alone. */
#ifndef __clang_analyzer__
#define STB_IMAGE_WRITE_IMPLEMENTATION
#endif
#include <stb_image_write.h>

enum { COLUMNS = 3, ROWS = TILES / COLUMNS };

/* An eighth of an image's pixels are holes: transparent, or of the colour that is made so. */
typedef enum image_kind { CLEAR_HOLES, MAGENTA_HOLES, TRANSLUCENT } image_kind;

typedef struct sheet {
    int width, height, margin, spacing, image_width, image_height;
} sheet;

static void write_image(amc_rng *rng, const char *path, int width, int height, image_kind kind) {
    size_t count = (size_t)width * (size_t)height;
    uint8_t *pixels = malloc(4 * count);
    assert_non_null(pixels);
    for (size_t i = 0; i < count; i++) {
        uint64_t bits = amc_rng_bits(rng);
        uint32_t color = (uint32_t)bits | (kind == TRANSLUCENT ? 0 : 0xFF);
        if (bits >> 61 == 0) color = kind == MAGENTA_HOLES ? 0xFF00FFFF : color & ~0xFFu;
        for (size_t c = 0; c < 4; c++) pixels[4 * i + c] = (uint8_t)(color >> (24 - 8 * c));
    }
    assert_true(stbi_write_png(path, width, height, 4, pixels, 0));
    free(pixels);
}

/* The image may have a few pixels to spare at the right and the bottom. */
static sheet write_sheet(amc_rng *rng, const char *path, int width, int height, image_kind kind) {
    sheet made = {width, height};
    made.margin = amc_rng_int(rng, 0, 3);
    made.spacing = amc_rng_int(rng, 0, 3);
    made.image_width = made.margin + COLUMNS * (width + made.spacing) + amc_rng_int(rng, 0, 3);
    made.image_height = made.margin + ROWS * (height + made.spacing) + amc_rng_int(rng, 0, 3);
    write_image(rng, path, made.image_width, made.image_height, kind);
    return made;
}

static void write_sheet_in_xml(FILE *file, sheet of, const char *name, const char *image) {
    fprintf(file,
            " name='%s' tilewidth='%d' tileheight='%d' margin='%d' spacing='%d' tilecount='%d'"
            " columns='%d'>\n<image %s width='%d' height='%d'/>\n",
            name, of.width, of.height, of.margin, of.spacing, TILES, COLUMNS, image, of.image_width,
            of.image_height);
}

static const char *any_alignment(amc_rng *rng) {
    static const char *const words[] = {"unspecified", "topleft",    "top",   "topright",
                                        "left",        "center",     "right", "bottomleft",
                                        "bottom",      "bottomright"};
    return words[amc_rng_int(rng, 0, 9)];
}

static void write_offset(FILE *file, amc_rng *rng) {
    int x = amc_rng_int(rng, -9, 9), y = amc_rng_int(rng, -9, 9);
    fprintf(file, "<tileoffset x='%d' y='%d'/>\n", x, y);
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    assert_non_null(file);
    return file;
}

static void write_props(amc_rng *rng, int cell_width, int cell_height) {
    int width = cell_width + amc_rng_int(rng, 1, 16),
        height = cell_height + amc_rng_int(rng, 1, 30);
    sheet props = write_sheet(rng, "art/props.png", width, height, MAGENTA_HOLES);
    FILE *file = create("art/props.tsx");
    fprintf(file, "<tileset objectalignment='%s'", any_alignment(rng));
    write_sheet_in_xml(file, props, "props", "source='props.png' trans='ff00ff'");
    write_offset(file, rng);
    fputs("<tile id='1' type='torch'><properties><property name='lit' type='bool' value='true'/>"
          "</properties><animation><frame tileid='4' duration='100'/>"
          "<frame tileid='1' duration='50'/></animation></tile>\n</tileset>\n",
          file);
    fclose(file);
}

static void write_things(FILE *map, amc_rng *rng) {
    fprintf(map,
            "<tileset firstgid='%d' name='things' tilewidth='40' tileheight='40' tilecount='%d'"
            " columns='0' objectalignment='%s'>\n",
            THINGS, TILES, any_alignment(rng));
    write_offset(map, rng);
    for (int id = 0; id < 2 * TILES; id += 2) {
        char path[32];
        snprintf(path, sizeof path, "art/thing %d.png", id);
        int width = amc_rng_int(rng, 5, 40), height = amc_rng_int(rng, 5, 40);
        write_image(rng, path, width, height, CLEAR_HOLES);
        fprintf(map, "<tile id='%d'><image source='%s' width='%d' height='%d'/></tile>\n", id, path,
                width, height);
    }
    fputs("</tileset>\n", map);
}

static void write_glass(amc_rng *rng, int width, int height) {
    sheet glass = write_sheet(rng, "art/glass.png", width, height, TRANSLUCENT);
    FILE *file = create("art/glass.json");
    fprintf(file,
            "{\"type\": \"tileset\", \"name\": \"glass\", \"tilewidth\": %d, \"tileheight\": %d,\n"
            "\"margin\": %d, \"spacing\": %d, \"tilecount\": %d, \"columns\": %d,\n"
            "\"image\": \"glass.png\", \"imagewidth\": %d, \"imageheight\": %d}\n",
            width, height, glass.margin, glass.spacing, TILES, COLUMNS, glass.image_width,
            glass.image_height);
    fclose(file);
}

void write_tilesets(FILE *map, amc_rng *rng, int cell_width, int cell_height) {
    if (!file_exists(BACKDROP)) make_folder("art");
    int width = amc_rng_int(rng, 60, 200), height = amc_rng_int(rng, 60, 200);
    write_image(rng, BACKDROP, width, height, MAGENTA_HOLES);

    sheet ground = write_sheet(rng, "art/ground.png", cell_width, cell_height, CLEAR_HOLES);
    fprintf(map, "<tileset firstgid='%d'", GROUND);
    write_sheet_in_xml(map, ground, "ground", "source='art/ground.png'");
    fprintf(map, "</tileset>\n<tileset firstgid='%d' source='art/props.tsx'/>\n", PROPS);
    write_props(rng, cell_width, cell_height);
    write_things(map, rng);
    fprintf(map, "<tileset firstgid='%d' source='art/glass.json'/>\n", GLASS);
    write_glass(rng, cell_width, cell_height);

    save_text(
        TILE_TEMPLATE,
        "{\"type\": \"template\", \"tileset\": {\"firstgid\": 1, \"source\": \"props.tsx\"},\n"
        "\"object\": {\"gid\": 2147483651, \"width\": 36, \"height\": 50, \"visible\": true,\n"
        "\"properties\": [{\"name\": \"mass\", \"type\": \"float\", \"value\": 2.5}]}}\n");
    save_text(SHAPE_TEMPLATE, "{\"type\": \"template\", \"object\": {\"name\": \"zone\", \"type\": "
                              "\"trigger\", \"width\": 40, \"height\": 25, \"visible\": true}}\n");
}
