/* Small maps as text, for the tests of the reader. They are saved in the working folder. */
#ifndef AMC_TESTS_LEVEL_MAP_TEXTS_H
#define AMC_TESTS_LEVEL_MAP_TEXTS_H

#include "read/read.h"

#include "support/files.h"
#include "support/log_capture.h"

/* These maps have 2 by 2 cells. The content of a TMX one begins on its second line. */
#define TMX_GRID "orientation='orthogonal' width='2' height='2' tilewidth='8' tileheight='8'"
#define TMX(content) "<map " TMX_GRID ">\n" content "</map>"
#define TMJ(members) \
    "{'orientation':'orthogonal','width':2,'height':2,'tilewidth':8,'tileheight':8," members "}"

/* Each of these is a sheet of four tiles. */
#define TMX_SHEET                                                  \
    "<tileset firstgid='1' name='s' tilewidth='8' tileheight='8'>" \
    "<image source='s.png' width='16' height='16'/></tileset>"
#define TMJ_SHEET                                                                        \
    "'tilesets':[{'firstgid':1,'name':'s','tilewidth':8,'tileheight':8,'image':'s.png'," \
    "'tilecount':4}]"

#define TMX_DATA(attributes, cells) \
    TMX(TMX_SHEET "<layer><data " attributes ">" cells "</data></layer>")
#define TMJ_DATA(members) TMJ(TMJ_SHEET ",'layers':[{'type':'tilelayer'," members "}]")
#define TMX_OBJECTS(objects) TMX(TMX_SHEET "<objectgroup>" objects "</objectgroup>")
#define TMJ_OBJECTS(objects) \
    TMJ(TMJ_SHEET ",'layers':[{'type':'objectgroup','objects':[" objects "]}]")
#define TMX_PROPERTY(attributes) TMX("<properties><property name='p' " attributes "/></properties>")

/* Saves a text with a double quote in place of each single one. */
void save_map_text(const char *path, const char *text);

/* Reads a file in the name of the function "read". The map lasts until the next call. */
const amc_map *read_map_file(const char *path);

/* Saves a text as the file "m", and reads that. */
const amc_map *read_map_text(const char *text);

/* Returns `before`, then `piece` so many times, and then `after`. A # in the piece stands for its
 * number, from 1. The text lasts until the next call but one, so it may be an argument of the next.
 */
const char *repeated(const char *before, const char *piece, size_t count, const char *after);

/* Frees those texts, for a test that counts what has not been freed. */
void free_repeated(void);

#endif
