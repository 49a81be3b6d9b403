#include "small_map.h"

#include "support/check.h"
#include "support/files.h"

#include <amc/log.h>

#include <stdio.h>
#include <string.h>

void small_sheet_save(const char *name, unsigned char grey) {
    enum { HEADER = 54, PIXELS = 64 * 32 * 3 };
    /* An image is known by its contents, and a BMP is the easiest to write. */
    unsigned char bytes[HEADER + PIXELS] = {'B',
                                            'M',
                                            (HEADER + PIXELS) % 256,
                                            (HEADER + PIXELS) / 256,
                                            [10] = HEADER,
                                            [14] = 40,
                                            [18] = 64,
                                            [22] = 32,
                                            [26] = 1,
                                            [28] = 24};
    memset(bytes + HEADER, grey, PIXELS);
    save_bytes(scratch_path(name), bytes, sizeof bytes);
}

const char *small_map_save(small_map map) {
    static char text[32768], path[PATH_CAPACITY];
    int length =
        snprintf(text, sizeof text,
                 "<map width='4' height='2' tilewidth='16' tileheight='16' %s>\n"
                 "<tileset firstgid='1' name='sheet' tilewidth='16' tileheight='16' tilecount='8' "
                 "columns='4'><image source='sheet.png' width='64' height='32'/>%s</tileset>\n"
                 "%s</map>\n",
                 map.attributes ? map.attributes : "orientation='orthogonal'",
                 map.tiles ? map.tiles : "", map.layers ? map.layers : "");
    assert_in_range(length, 0, sizeof text - 1);
    if (!file_exists(scratch_path("sheet.png"))) small_sheet_save("sheet.png", 200);
    snprintf(path, sizeof path, "%s", scratch_path("small.tmx"));
    save_text(path, text);
    return path;
}

amc_manager small_map_load(small_map map) {
    amc_manager level = amc_level_load(&(amc_level_desc){.path = small_map_save(map)});
    if (!level.id) fail_msg("%s", amc_last_error());
    return level;
}
