/* An *image* is a copy of a heap, which can be put back at the same addresses.
 *
 * An image *pins* the regions that it has copied, so that malloc cannot give their addresses to
 * anyone else. A pinned region that the heap has done with is *retired*: it leaves the heap's list,
 * and is freed with its last pin. Putting an image back lists exactly its regions again.
 *
 * The copies are cut into *pages*. A page that still has the bytes that it had in the latest image
 * is shared with that image, so a series of images costs only as much memory as has changed.
 *
 * No other thread may use the heap during any of these calls. */
#ifndef AMC_BASE_HEAP_IMAGE_H
#define AMC_BASE_HEAP_IMAGE_H

#include "base/heap.h"

#include <amc/internal/array.h>

typedef struct amc_heap_image amc_heap_image;

/* The imager makes the images of one heap. It keeps as much of the freed ones as the next needs, so
 * that a steady flow of them allocates nothing. */
typedef struct amc_imager {
    amc_heap *heap;
    /* Every image also holds these variables, which lie outside the heap. */
    AMC_ARRAY(struct amc_imaged_variable) variables;
    /* The images take so many bytes in all, apart from the regions that they pin. */
    size_t bytes;

    /* The latest image had pages of this size, as do the spare ones. */
    size_t page_bytes;
    struct amc_page *spare_pages;
    size_t spare_page_count, most_spare_pages;
    amc_heap_image *spare_image;
} amc_imager;

/* Adds a variable, before the first image. Returns false when out of memory. */
bool amc_imager_include(amc_imager *imager, void *variable, size_t size);

/* Every image must have been freed. */
void amc_imager_free(amc_imager *imager);

/* Returns null when out of memory. */
amc_heap_image *amc_heap_image_take(amc_imager *imager);

/* Puts the heap and the variables back. It allocates nothing, and so cannot fail. */
void amc_heap_image_restore(amc_imager *imager, const amc_heap_image *image);

/* An image that is retained needs one more call to free it. The second does nothing with null. */
void amc_heap_image_retain(amc_heap_image *image);
void amc_heap_image_free(amc_imager *imager, amc_heap_image *image);

#endif
