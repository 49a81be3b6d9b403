/* A folder of saves on the disk. Each function that returns an int gives zero, an errno, or one of
 * the errors of <amc/internal/file.h>. A name must have been checked. */
#ifndef AMC_SAVE_FOLDER_H
#define AMC_SAVE_FOLDER_H

#include <amc/base.h>

enum { AMC_SAVE_PATH_SIZE = 4096 };

/* These are the bytes of one save, in scratch memory. A zero byte follows them. */
typedef struct amc_save_bytes {
    size_t size;
    _Alignas(max_align_t) unsigned char bytes[];
} amc_save_bytes;

/* Returns zeroed bytes for amc_free to free, or null when out of memory. */
amc_save_bytes *amc_save_bytes_new(size_t size);

/* These two give ENOENT if there is no such save, and never make the folder. */
int amc_save_folder_read(const char *folder, const char *name, amc_save_bytes **found);
int amc_save_folder_remove(const char *folder, const char *name);

int amc_save_folder_write(const char *folder, const char *name, const void *bytes, size_t size);

#endif
