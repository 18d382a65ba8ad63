# Builds for a bare Cortex-M3, M4 or M7 with gcc-arm-none-eabi.
set(PRUNEKIT_CPU cortex-m4 CACHE STRING "The processor, as -mcpu names it")
set(CMAKE_TRY_COMPILE_PLATFORM_VARIABLES PRUNEKIT_CPU)
set(PRUNEKIT_PORT cortex_m)

set(CMAKE_SYSTEM_NAME Generic)
set(CMAKE_SYSTEM_PROCESSOR arm)
set(CMAKE_C_COMPILER arm-none-eabi-gcc)
set(CMAKE_CXX_COMPILER arm-none-eabi-g++)
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_C_FLAGS_INIT "-mcpu=${PRUNEKIT_CPU} -mthumb -ffunction-sections -fdata-sections")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
# Unrolling at -O3 costs more flash than a cube's table leaves.
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
