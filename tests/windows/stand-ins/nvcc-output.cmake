# The lines of `nvcc -v` from which CMake takes the toolkit's libraries.
set(
  CMAKE_CUDA_COMPILER_PRODUCED_OUTPUT
  [[
#$ PATH=C:/CUDA/bin
#$ INCLUDES="-IC:/CUDA/include"
#$ LIBRARIES=  "/LIBPATH:C:/CUDA/lib/x64"
#$ cl.exe a.obj -nologo -link "/LIBPATH:C:/CUDA/lib/x64" cudadevrt.lib cudart_static.lib
]]
)
