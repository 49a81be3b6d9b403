/* The glyphs that have been drawn of late, kept in the atlas. The cache is scratch. */
#ifndef AMC_TEXT_GLYPH_CACHE_H
#define AMC_TEXT_GLYPH_CACHE_H

#include "text/font.h"

/* A zeroed cache is empty. */
typedef struct amc_glyph_cache {
    amc_table by_key;
    amc_list glyphs;
    /* The glyphs take `area` pixels. They took `needed_area` after the first picture since the
     * cache was last emptied. */
    size_t area, needed_area;
    /* A font has been released, so its glyphs could pass for those of a font at the same address.
     */
    bool is_stale;
} amc_glyph_cache;

/* Returns a glyph, which is made if it is not in the cache, or null when out of memory. */
const amc_glyph *amc_glyph_cache_get(amc_glyph_cache *cache, amc_atlas *atlas, amc_glyph_key key);

/* Empties the cache if it is stale, or holds far more than a picture needs. It is called between
 * pictures. */
void amc_glyph_cache_trim(amc_glyph_cache *cache, amc_atlas *atlas);

/* Frees every glyph. Their regions are left to the atlas, which must be freed too. */
void amc_glyph_cache_free(amc_glyph_cache *cache);

#endif
