/* The stub driver's modules and kernels. A kernel does no work, but its parameters are read from its PTX, so it
 * takes no machine code. */
#include "driver.h"

enum { MOST_PARAMETERS = 128 };

typedef struct { int device; char *text; } Module;
typedef struct { int device, count; char name[96]; size_t offsets[MOST_PARAMETERS], sizes[MOST_PARAMETERS]; } Function;

/* PTX 8.x came with CUDA 12.x up to 12.5, and 9.x with CUDA 13.x. */
static int needed_driver(const char *text) {
    const char *version = strstr(text, ".version");
    int major = 0, minor = 0;
    if (version) sscanf(version, ".version %d.%d", &major, &minor);
    return (major + 4) * 1000 + minor * 10;
}

int cuModuleLoadData(Module **module, const char *image) {
    REQUIRE(current >= 0, INVALID_CONTEXT);
    if (strncmp(image, "\177ELF", 4) == 0) return NO_BINARY_FOR_GPU;
    REQUIRE(needed_driver(image) <= driver_version(), UNSUPPORTED_PTX_VERSION);
    *module = malloc(sizeof(Module));
    **module = (Module){current, strdup(image)};
    return RECORD("device=%d", current), 0;
}

int cuModuleLoadDataEx(Module **module, const char *image) { return cuModuleLoadData(module, image); }

int cuModuleUnload(Module *module) {
    RECORD("device=%d", module->device);
    return free(module->text), free(module), 0;
}

/* Each is `.param .u64 name` or `.param .align 8 .b8 name[16]`. */
static void read_parameters(Function *function, const char *list) {
    const char *end = strchr(list, ')');
    for (size_t offset = 0; (list = strstr(list, ".param")) && list < end; function->count++) {
        size_t alignment = 0, bits = 8, length = 1;
        const char *bracket = list + strcspn(list, ",)[");
        if (sscanf(list, ".param .align %zu", &alignment) != 1) sscanf(list, ".param .%*c%zu", &bits);
        sscanf(bracket, "[%zu]", &length);
        alignment = alignment ?: bits / 8;
        function->offsets[function->count] = offset = (offset + alignment - 1) / alignment * alignment;
        offset += function->sizes[function->count] = length * bits / 8;
        list = bracket;
    }
}

int cuModuleGetFunction(Function **function, Module *module, const char *name) {
    char *heading;
    REQUIRE(asprintf(&heading, ".entry %s(", name) > 0, OUT_OF_MEMORY);
    const char *entry = strstr(module->text, heading);
    free(heading);
    REQUIRE(entry, NOT_FOUND);
    *function = calloc(1, sizeof(Function));
    (*function)->device = module->device;
    snprintf((*function)->name, sizeof (*function)->name, "%s", name);
    return read_parameters(*function, entry), 0;
}

int cuFuncGetParamInfo(Function *function, size_t index, size_t *offset, size_t *size) {
    if (index >= (size_t)function->count) return INVALID_VALUE;
    return *offset = function->offsets[index], *size = function->sizes[index], 0;
}

static int is_holding(void) { return getenv("STUB_HOLD") && access(getenv("STUB_HOLD"), F_OK) == 0; }

static void wait_for_release(void *nothing) {
    while (is_holding()) usleep(1000);
}

int cuLaunchKernel(Function *function, unsigned x, unsigned y, unsigned z, unsigned block_x, unsigned block_y,
                   unsigned block_z, unsigned shared_bytes, void *stream, void ***arguments) {
    LOCKED;
    REQUIRE(current >= 0, INVALID_CONTEXT);
    REQUIRE(function->device == stream_device(stream), INVALID_HANDLE);
    RECORD("kernel=%s device=%d stream=%d", function->name, function->device, stream_number(stream));
    Work work = {is_holding() ? call_elsewhere : NULL, NULL, wait_for_release};
    for (int at = 0; arguments && at < function->count; at++) {
        if (function->sizes[at] == sizeof(void *)) use(&work, *arguments[at], function->device);
    }
    return enqueue(stream, work), 0;
}

IDLE(cuFuncGetAttribute)
IDLE(cuFuncSetAttribute)
