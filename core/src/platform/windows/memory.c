#include "platform/process.h"

#include <malloc.h>
#include <windows.h>

size_t amc_allocated_bytes(void) {
    HANDLE heap = (HANDLE)_get_heap_handle();
    size_t bytes = 0;
    HeapLock(heap);
    for (PROCESS_HEAP_ENTRY entry = {0}; HeapWalk(heap, &entry);) {
        if (entry.wFlags & PROCESS_HEAP_ENTRY_BUSY) bytes += entry.cbData;
    }
    HeapUnlock(heap);
    return bytes;
}
