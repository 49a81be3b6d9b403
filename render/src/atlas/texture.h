/* Textures by id. */
#ifndef AMC_ATLAS_TEXTURE_H
#define AMC_ATLAS_TEXTURE_H

#include "atlas/sheet.h"

#include <amc/internal/table.h>

typedef struct amc_renderer amc_renderer;

enum { AMC_TEXTURE_SIZES = 10 };

/* It outlives its unloading while sprites hold it, so that they show the next image of its id. */
typedef struct amc_texture {
    amc_table_entry *entry;
    size_t holders;
    /* The first is the image, and each of the others half of the one before. Those are made when a
     * sprite is first drawn small enough to need them. */
    amc_sheet sheets[AMC_TEXTURE_SIZES];
    /* Zero while it is not loaded. */
    int frame_count;
} amc_texture;

/* Null, with the error logged, unless it is loaded and has that frame. */
amc_texture *amc_texture_get(const char *function, const amc_renderer *renderer, const char *id,
                             int frame);
bool amc_texture_check_frame(const char *function, const amc_texture *texture, int frame);

/* Both take null. */
amc_texture *amc_texture_hold(amc_texture *texture);
void amc_texture_drop(amc_renderer *renderer, amc_texture *texture);

/* The sheet of a loaded texture that suits a frame drawn at that size in pixels. Filtering reads
 * two texels each way, so one more than twice as fine would sparkle. Null when out of memory. */
static inline const amc_sheet *amc_texture_sheet(amc_texture *texture, amc_atlas *atlas,
                                                 double width, double height) {
    amc_sheet *sheet = texture->sheets;
    while (sheet->frame_width > 2 * width && sheet->frame_height > 2 * height &&
           !sheet->region.page->nearest && sheet + 1 < texture->sheets + AMC_TEXTURE_SIZES) {
        sheet++;
        if (!sheet->region.page && !amc_sheet_halve(sheet, atlas, sheet - 1)) return NULL;
    }
    return sheet;
}

#endif
