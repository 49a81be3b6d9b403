#include "text/glyph_cache.h"

#include "text/outline.h"

/* The cache is emptied once it has grown by this many pixels beyond what a picture needed. */
enum { GLYPH_AREA_BUDGET = AMC_PAGE_SIZE * AMC_PAGE_SIZE / 2 };

_Static_assert(sizeof(amc_glyph_key) == sizeof(void *) + 8, "a key has no padding");

/* An outline is made from `plain`, which is null for any other glyph. */
static const amc_glyph *find_or_make(amc_glyph_cache *cache, amc_atlas *atlas, amc_glyph_key key,
                                     const amc_glyph *plain) {
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &cache->by_key, &key, sizeof key);
    if (!entry || entry->value) return entry ? entry->value : NULL;
    amc_glyph *glyph = calloc(1, sizeof *glyph);
    double radius = (double)key.outline / AMC_OUTLINE_STEPS;
    if (!glyph || !(plain ? amc_glyph_grow(atlas, glyph, plain, radius)
                          : amc_glyph_rasterize(atlas, glyph, key))) {
        free(glyph);
        amc_table_remove(&cache->by_key, entry);
        return NULL;
    }
    amc_list_append(&cache->glyphs, &glyph->link);
    cache->area += (size_t)glyph->region.rect.w * (size_t)glyph->region.rect.h;
    return entry->value = glyph;
}

const amc_glyph *amc_glyph_cache_get(amc_glyph_cache *cache, amc_atlas *atlas, amc_glyph_key key) {
    amc_glyph_key plain_key = key;
    plain_key.outline = 0;
    const amc_glyph *plain = find_or_make(cache, atlas, plain_key, NULL);
    return plain && key.outline ? find_or_make(cache, atlas, key, plain) : plain;
}

void amc_glyph_cache_trim(amc_glyph_cache *cache, amc_atlas *atlas) {
    if (!cache->needed_area) cache->needed_area = cache->area;
    if (!cache->is_stale && cache->area <= cache->needed_area + GLYPH_AREA_BUDGET) return;
    for (amc_link *link = cache->glyphs.first; link; link = link->next)
        amc_atlas_release(atlas, &AMC_MEMBER(link, amc_glyph, link)->region);
    amc_table_free(&cache->by_key, free);
    *cache = (amc_glyph_cache){0};
}

void amc_glyph_cache_free(amc_glyph_cache *cache) {
    amc_table_free(&cache->by_key, free);
}
