/* Pair kerning, from a font's GPOS table or its older kern table.
 *
 * stb_truetype's own ignores kern whenever there is a GPOS, and reads only the plainest kinds of
 * either. Offsets are in bytes from the start of the file, and no value in the file can lead a read
 * outside it. */
#ifndef AMC_TEXT_KERNING_H
#define AMC_TEXT_KERNING_H

#include "asset/asset_file.h"

enum { AMC_MAX_KERN_FEATURES = 16 };

typedef struct amc_kerning {
    amc_whole_file file;
    /* These are the distinct 'kern' features of GPOS's scripts, with the Latin one first. */
    size_t features[AMC_MAX_KERN_FEATURES];
    size_t feature_count;
    size_t lookup_list;
    /* This is the offset of the kern table, or zero. */
    size_t kern;
} amc_kerning;

/* Finds a font's kerning. The file must outlive the result. `gpos` and `kern` are the offsets of
 * those tables, or zero for one that the font lacks. */
amc_kerning amc_kerning_read(amc_whole_file file, size_t gpos, size_t kern);

/* Returns what to add to the advance of glyph `left` before glyph `right`, in the font's units. */
int amc_kerning_between(const amc_kerning *kerning, uint32_t left, uint32_t right);

#endif
