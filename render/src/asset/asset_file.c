#include "asset/asset_file.h"

#include <string.h>

uint32_t amc_asset_number(const amc_whole_file *asset, size_t offset, size_t size,
                          bool big_endian) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        size_t at = offset + (big_endian ? i : size - 1 - i);
        number = number << 8 | (at < asset->size ? asset->bytes[at] : 0u);
    }
    return number;
}

bool amc_asset_has(const amc_whole_file *asset, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset + length <= asset->size && memcmp(asset->bytes + offset, text, length) == 0;
}
