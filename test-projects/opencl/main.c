#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static void must(cl_int status, const char *what) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "%s: OpenCL error %d\n", what, status);
    exit(1);
  }
}

int main(void) {
  cl_platform_id platform;
  cl_device_id device;
  if (clGetPlatformIDs(1, &platform, NULL) != CL_SUCCESS ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL) != CL_SUCCESS) {
    puts("no OpenCL device");
    return 77;
  }

  const char *source = "kernel void square(global int *v) { v[get_global_id(0)] *= v[get_global_id(0)]; }";
  cl_int values[] = {1, 2, 3, 4}, status;
  const size_t count = 4;

  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  must(status, "context");
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  must(status, "queue");
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  must(status, "program");
  must(clBuildProgram(program, 1, &device, NULL, NULL, NULL), "build");
  cl_kernel kernel = clCreateKernel(program, "square", &status);
  must(status, "kernel");
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, &status);
  must(status, "buffer");
  must(clSetKernelArg(kernel, 0, sizeof buffer, &buffer), "argument");
  must(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL), "launch");
  must(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL), "read");

  printf("squares: %d %d %d %d\n", values[0], values[1], values[2], values[3]);
  return 0;
}
