/* Small maps that a test writes in place. Their attributes are in single quotes. */
#ifndef AMC_TESTS_LEVEL_SMALL_MAP_H
#define AMC_TESTS_LEVEL_SMALL_MAP_H

#include <amc/level.h>

/* clang-format off */
#define PROPERTY(name, type, value) "<property name='" name "' type='" type "' value='" value "'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define TICKED(name) PROPERTIES(PROPERTY(name, "bool", "true"))
#define UNTICKED(name) PROPERTIES(PROPERTY(name, "bool", "false"))
#define OBJECTS(list) "<objectgroup name='objects'>" list "</objectgroup>"
#define SHAPED_TILE(id, shapes) "<tile id='" #id "'><objectgroup>" shapes "</objectgroup></tile>"
/* The layer has 4 columns and 2 rows. */
#define TILE_LAYER(name, properties, cells) \
    "<layer name='" name "' width='4' height='2'>" properties "<data encoding='csv'>" cells "</data></layer>"
/* clang-format on */

/* The map has 4 columns and 2 rows of 16 pixels, and one tileset of 8 tiles in sheet.png. Its
 * `tiles` are on line 2 of the file, and its `layers` start on line 3. */
typedef struct small_map {
    const char *tiles, *layers;
    /* These are the map's further attributes. The default makes it orthogonal. */
    const char *attributes;
} small_map;

/* Saves the map as small.tmx in the scratch folder, and returns that path. */
const char *small_map_save(small_map map);

/* Saves a sheet of 64 by 32 pixels, all of one grey, in the scratch folder. */
void small_sheet_save(const char *name, unsigned char grey);

/* Saves and loads a map. It must load. */
amc_manager small_map_load(small_map map);

#endif
