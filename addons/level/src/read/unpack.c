#include "read/unpack.h"

#include "read/number.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <stdlib.h>
#include <string.h>

const char *const amc_compression_names[] = {"none", "zlib", "gzip", "zstd", NULL};

/* A problem is one of these, or the words of a library. */
static const char no_memory[] = "out of memory", too_long[] = "it holds too much";

/* As in Tiled, zlib and gzip are told apart by their headers. The limit on a map's bytes keeps each
 * size within 32 bits. */
static const char *unpack_zlib(const void *packed, size_t packed_size, void *out, size_t *size) {
    enum { ANY_HEADER = 32 };
    z_stream stream = {.next_in = packed,
                       .avail_in = (uInt)packed_size,
                       .next_out = out,
                       .avail_out = (uInt)*size};
    if (inflateInit2(&stream, MAX_WBITS + ANY_HEADER) != Z_OK) return no_memory;
    int status = inflate(&stream, Z_FINISH);
    const char *problem = stream.msg ? stream.msg : stream.avail_in ? too_long : "it ends too soon";
    *size -= stream.avail_out;
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) return no_memory;
    return status == Z_STREAM_END && !stream.avail_in ? NULL : problem;
}

static const char *unpack_zstd(const void *packed, size_t packed_size, void *out, size_t *size) {
    *size = ZSTD_decompress(out, *size, packed, packed_size);
    if (!ZSTD_isError(*size)) return NULL;
    if (ZSTD_getErrorCode(*size) == ZSTD_error_memory_allocation) return no_memory;
    return ZSTD_getErrorCode(*size) == ZSTD_error_dstSize_tooSmall ? too_long
                                                                   : ZSTD_getErrorName(*size);
}

bool amc_unpack(const amc_node *node, amc_compression compression, const void *packed,
                size_t packed_size, void *out, size_t size) {
    size_t found = size;
    const char *problem = NULL;
    if (compression == AMC_UNCOMPRESSED) {
        found = packed_size;
        if (found == size) memcpy(out, packed, size);
    } else {
        problem =
            (compression == AMC_ZSTD ? unpack_zstd : unpack_zlib)(packed, packed_size, out, &found);
    }
    if (problem == no_memory) return amc_node_refuse(node, "%s", no_memory);
    if (problem) {
        return amc_node_refuse(node, "the %s data is damaged: %s",
                               amc_compression_names[compression], problem);
    }
    return found == size ||
           amc_node_refuse(node, "the data has %zu bytes, and must have %zu", found, size);
}

/* Returns the six bits that a character stands for, or -1. */
static int sextet(char c) {
    if (c >= 'A' && c <= 'Z') return c - 'A';
    if (c >= 'a' && c <= 'z') return c - 'a' + 26;
    if (amc_is_digit(c)) return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static bool decode_base64(const amc_node *node, unsigned char *out, size_t *size) {
    unsigned bits = 0, bit_count = 0;
    bool is_padded = false;
    for (size_t i = 0; i < node->text_size; i++) {
        char c = node->text[i];
        int value = sextet(c);
        if (value >= 0 && !is_padded) {
            bits = (bits << 6 | (unsigned)value) & 0xFFFF;
            bit_count += 6;
            if (bit_count < 8) continue;
            bit_count -= 8;
            out[(*size)++] = (unsigned char)(bits >> bit_count);
        } else if (c == '=') {
            is_padded = true;
        } else if (!amc_is_space(c)) {
            return amc_node_refuse(node, "the base64 data is damaged at character %zu", i + 1);
        }
    }
    return true;
}

bool amc_unpack_text(const amc_node *node, amc_compression compression, void *out, size_t size) {
    unsigned char *packed = malloc(node->text_size / 4 * 3 + 3);
    if (!packed) return amc_node_refuse(node, "%s", no_memory);
    size_t packed_size = 0;
    bool worked = decode_base64(node, packed, &packed_size) &&
                  amc_unpack(node, compression, packed, packed_size, out, size);
    free(packed);
    return worked;
}
