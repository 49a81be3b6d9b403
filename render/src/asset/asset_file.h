/* Reading numbers and tags from the file of an image or a font, without leaving its bounds. */
#ifndef AMC_ASSET_ASSET_FILE_H
#define AMC_ASSET_ASSET_FILE_H

#include <amc/internal/whole_file.h>

/* Returns an unsigned number of 1 to 4 bytes. Bytes past the end of the file count as zero. */
uint32_t amc_asset_number(const amc_whole_file *asset, size_t offset, size_t size, bool big_endian);

/* Returns whether the file has the bytes of `text` at that offset. */
bool amc_asset_has(const amc_whole_file *asset, size_t offset, const char *text);

#endif
