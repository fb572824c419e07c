add_library(kernels STATIC ../../../common/answer.cu ../../../common/oblong.cu)
install(TARGETS kernels EXPORT targets)
install(EXPORT targets NAMESPACE oblong:: FILE oblong-config.cmake DESTINATION share/oblong)
