/* The images, tilesets and templates of a seeded map, which go into the folder "art". Every pixel
 * has a random colour, so an image that is flipped or a pixel out disagrees nearly everywhere. */
#ifndef AMC_TESTS_LEVEL_TILED_SEEDED_TILESETS_H
#define AMC_TESTS_LEVEL_TILED_SEEDED_TILESETS_H

#include <amc/random.h>

#include <stdio.h>

/* These are the first gids of the tilesets. The ground has the size of the map's cells, the props
 * are larger, and the things are a collection, with a tile at every other id. The glass is
 * translucent. Each tileset has TILES tiles. */
enum { GROUND = 1, PROPS = 11, THINGS = 21, GLASS = 41, TILES = 6 };

/* An image layer's image, and two templates: a tile object and a rectangle. */
#define BACKDROP "art/backdrop.png"
#define TILE_TEMPLATE "art/prop.tj"
#define SHAPE_TEMPLATE "art/zone.tj"

/* Writes those files, and the map's own elements for its tilesets. */
void write_tilesets(FILE *map, amc_rng *rng, int cell_width, int cell_height);

#endif
