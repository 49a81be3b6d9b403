/* What reading images and fonts share. */
#ifndef AMC_ATLAS_ASSET_FILE_H
#define AMC_ATLAS_ASSET_FILE_H

#include <amc/internal/system.h>

/* An unsigned number of 1 to 4 bytes. Bytes past the end of the file count as zero. */
uint32_t amc_asset_number(const amc_mapped_file *asset, size_t offset, size_t size,
                          bool big_endian);

/* Whether the file has these bytes at that place. */
bool amc_asset_has(const amc_mapped_file *asset, size_t offset, const char *text);

#endif
