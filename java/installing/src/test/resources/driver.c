/* A driver for CUDA version VERSION with one device, which does no work. Its other functions only succeed. */
#include <stdlib.h>
#include <string.h>

int cuDriverGetVersion(int *version) { *version = VERSION; return 0; }
int cuDeviceGetCount(int *count) { *count = 1; return 0; }
int cuDeviceGetName(char *name) { strcpy(name, "Stub GPU"); return 0; }
int cuDeviceGetAttribute(int *value) { *value = 8; return 0; }
int cuDeviceTotalMem_v2(size_t *total) { *total = 1 << 30; return 0; }
int cuMemGetInfo_v2(size_t *free, size_t *total) { *free = *total = 1 << 30; return 0; }
int cuMemAllocFromPoolAsync(void **memory, size_t bytes) { return posix_memalign(memory, 256, bytes); }
int cuMemHostAlloc(void **memory, size_t bytes) { return posix_memalign(memory, 4096, bytes); }
