#include "catalog.h"

#include <stdlib.h>
#include <string.h>

/* Returns where that id is, or where it would go. */
static size_t place_of(const amc_catalog *catalog, const char *id) {
    size_t low = 0, high = catalog->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (strcmp(catalog->entries[middle]->id, id) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

amc_catalog_entry *amc_catalog_find(const amc_catalog *catalog, const char *id) {
    size_t place = place_of(catalog, id);
    bool found = place < catalog->count && strcmp(catalog->entries[place]->id, id) == 0;
    return found ? catalog->entries[place] : NULL;
}

static bool make_room(amc_catalog *catalog) {
    if (catalog->count < catalog->capacity) return true;
    size_t capacity = catalog->capacity ? 2 * catalog->capacity : 16;
    amc_catalog_entry **entries = realloc(catalog->entries, capacity * sizeof *entries);
    if (entries) *catalog = (amc_catalog){entries, catalog->count, capacity};
    return entries != NULL;
}

amc_catalog_entry *amc_catalog_insert(amc_catalog *catalog, const char *id) {
    amc_catalog_entry *entry = amc_catalog_find(catalog, id);
    if (entry) return entry;
    size_t id_size = strlen(id) + 1, place = place_of(catalog, id);
    entry = make_room(catalog) ? calloc(1, sizeof *entry + id_size) : NULL;
    if (!entry) return NULL;
    memcpy(entry->id, id, id_size);
    amc_catalog_entry **slot = catalog->entries + place;
    memmove(slot + 1, slot, (catalog->count++ - place) * sizeof *slot);
    return *slot = entry;
}

void amc_catalog_remove(amc_catalog *catalog, amc_audio_device *device, amc_catalog_entry *entry) {
    size_t place = place_of(catalog, entry->id);
    amc_catalog_entry **slot = catalog->entries + place;
    memmove(slot, slot + 1, (--catalog->count - place) * sizeof *slot);
    amc_audio_clip_free(device, entry->clip);
    free(entry);
}

void amc_catalog_free(amc_catalog *catalog, amc_audio_device *device) {
    while (catalog->count)
        amc_catalog_remove(catalog, device, catalog->entries[catalog->count - 1]);
    free(catalog->entries);
    *catalog = (amc_catalog){0};
}
