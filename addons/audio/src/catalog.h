/* The sounds and music that are loaded, sorted by id. A zeroed catalog is empty. */
#ifndef AMC_CATALOG_H
#define AMC_CATALOG_H

#include "output/device.h"

typedef struct amc_catalog_entry {
    amc_audio_clip clip;
    double seconds;
    bool is_music;
    char id[];
} amc_catalog_entry;

typedef struct amc_catalog {
    amc_catalog_entry **entries;
    size_t count, capacity;
} amc_catalog;

/* Returns null if no entry has that id. */
amc_catalog_entry *amc_catalog_find(const amc_catalog *catalog, const char *id);

/* Returns the entry of that id, which is zeroed if it is new, or null when out of memory. */
amc_catalog_entry *amc_catalog_insert(amc_catalog *catalog, const char *id);

/* These two free the clips as well. */
void amc_catalog_remove(amc_catalog *catalog, amc_audio_device *device, amc_catalog_entry *entry);
void amc_catalog_free(amc_catalog *catalog, amc_audio_device *device);

#endif
