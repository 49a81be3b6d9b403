#include "output/png_file.h"

#include "asset/stb_config.h"

#include <amc/internal/assertion.h>
#include <amc/internal/file.h>

#include <stb_image_write.h>

static void write_bytes(void *file, void *bytes, int size) {
    amc_file_write(file, bytes, (size_t)size);
}

const char *amc_png_write(const amc_canvas *canvas, const char *path) {
    AMC_ASSERT(canvas->stride == canvas->width);
    /* The pixels are packed into three bytes each, in place. */
    uint8_t *bytes = (uint8_t *)canvas->pixels;
    for (size_t i = 0; i < (size_t)canvas->width * (size_t)canvas->height; i++) {
        amc_pixel pixel = canvas->pixels[i];
        for (int shift = 16; shift >= 0; shift -= 8) *bytes++ = (uint8_t)(pixel >> shift);
    }
    amc_file file;
    if (!amc_file_create(&file, path)) return amc_file_error_text(file.error);
    bool encoded = stbi_write_png_to_func(write_bytes, &file, canvas->width, canvas->height, 3,
                                          canvas->pixels, 0);
    if (!amc_file_close(&file)) return amc_file_error_text(file.error);
    return encoded ? NULL : "out of memory";
}
