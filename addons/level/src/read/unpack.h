/* Base64 and compression. */
#ifndef AMC_LEVEL_READ_UNPACK_H
#define AMC_LEVEL_READ_UNPACK_H

#include "read/node.h"

typedef enum amc_compression { AMC_UNCOMPRESSED, AMC_ZLIB, AMC_GZIP, AMC_ZSTD } amc_compression;

/** These are Tiled's words for the compressions, in their order, and then a null. */
extern const char *const amc_compression_names[];

/** Unpacks bytes, which must give exactly `size`. It never writes more, whatever they hold. */
bool amc_unpack(const amc_node *node, amc_compression compression, const void *packed,
                size_t packed_size, void *out, size_t size);

/** Does the same with the text of a node, which is base64. */
bool amc_unpack_text(const amc_node *node, amc_compression compression, void *out, size_t size);

#endif
