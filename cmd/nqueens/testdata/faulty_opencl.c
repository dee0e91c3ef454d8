// This stands in for libOpenCL.so.1, and passes each call on to the real library, REAL.
// It makes every device look like a GPU. With FAULT="clFinish 3 -5" in the environment,
// clFinish returns -5 from its third call on.
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// No function has more than nine arguments, and each fits in a word.
typedef uintptr_t word;
#define PARAMETERS word a, word b, word c, word d, word e, word f, word g, word h, word i

static void *real;
static char faulty[64];
static int callsLeft, status;

__attribute__((constructor)) static void start(void) {
    real = dlopen(REAL, RTLD_NOW);
    if (getenv("FAULT")) sscanf(getenv("FAULT"), "%63s %d %d", faulty, &callsLeft, &status);
}

static word call(const char *name, PARAMETERS) {
    const uint32_t deviceType = 0x1000, gpu = 4;
    if (!strcmp(name, faulty) && __sync_sub_and_fetch(&callsLeft, 1) <= 0) return status;
    word result = ((word (*)(PARAMETERS))dlsym(real, name))(a, b, c, d, e, f, g, h, i);
    if (!strcmp(name, "clGetDeviceInfo") && (uint32_t)b == deviceType) *(uint64_t *)d = gpu;
    return result;
}

#define PASS(name) word name(PARAMETERS) { return call(#name, a, b, c, d, e, f, g, h, i); }

PASS(clGetPlatformIDs) PASS(clGetPlatformInfo) PASS(clGetDeviceIDs) PASS(clGetDeviceInfo)
PASS(clCreateContext) PASS(clCreateProgramWithSource) PASS(clBuildProgram) PASS(clGetProgramBuildInfo)
PASS(clCreateKernel) PASS(clGetKernelWorkGroupInfo) PASS(clCreateCommandQueue) PASS(clCreateBuffer)
PASS(clSetKernelArg) PASS(clEnqueueNDRangeKernel) PASS(clEnqueueFillBuffer) PASS(clEnqueueReadBuffer)
PASS(clEnqueueWriteBuffer) PASS(clFlush) PASS(clFinish) PASS(clWaitForEvents) PASS(clGetEventInfo)
PASS(clReleaseContext) PASS(clReleaseProgram) PASS(clReleaseKernel) PASS(clReleaseCommandQueue)
PASS(clReleaseMemObject) PASS(clReleaseEvent)
