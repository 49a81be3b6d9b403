/* What reading images and fonts share. */
#ifndef AMC_ATLAS_ASSET_FILE_H
#define AMC_ATLAS_ASSET_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A whole file in memory, of which only the parts that are read cost anything. */
typedef struct amc_asset {
    uint8_t *bytes;
    size_t size;
} amc_asset;

/* Null, or why it cannot be read. */
const char *amc_asset_open(amc_asset *asset, const char *path);
void amc_asset_close(amc_asset *asset);

/* An unsigned number of 1 to 4 bytes. Bytes past the end of the file count as zero. */
uint32_t amc_asset_number(const amc_asset *asset, size_t offset, size_t size, bool big_endian);

/* Whether the file has these bytes at that place. */
bool amc_asset_has(const amc_asset *asset, size_t offset, const char *text);

#endif
