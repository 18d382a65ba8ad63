# The kernels and the engine: each *.isa.cpp is compiled once per instruction set, the rest once.
file(GLOB_RECURSE plain_sources CONFIGURE_DEPENDS src/*.cpp engine/*.cpp)
file(GLOB_RECURSE isa_sources CONFIGURE_DEPENDS src/*.isa.cpp)
list(FILTER plain_sources EXCLUDE REGEX "\\.isa\\.cpp$")

set(flags_sse41 -msse4.1 -mpopcnt)
set(flags_avx2 ${flags_sse41} -mavx2 -mbmi -mbmi2 -mlzcnt)

include(CheckSymbolExists)
check_symbol_exists(__x86_64__ stddef.h PRUNEKIT_X86_64)
check_symbol_exists(__aarch64__ stddef.h PRUNEKIT_AARCH64)
set(instruction_sets portable)
if(PRUNEKIT_PORTABLE_ONLY)
  set(isa_definitions PRUNEKIT_PORTABLE_ONLY)
  add_compile_definitions(${isa_definitions})
elseif(PRUNEKIT_X86_64)
  list(APPEND instruction_sets sse41 avx2)
elseif(PRUNEKIT_AARCH64)
  list(APPEND instruction_sets neon)
endif()

set(kernel_options -fno-exceptions -fno-rtti)

# The plain chunk loop has 32 bytes of code, and is 11% slower on Zen when they straddle a cache line.
# This keeps the files that are linked before it from moving it there.
set_source_files_properties(src/sudoku/search/chunk_loop.isa.cpp PROPERTIES
                            COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-falign-loops=64>)

function(add_kernel_objects name)
  add_library(${name} OBJECT ${ARGN})
  target_include_directories(${name} PRIVATE . src)
  target_compile_options(${name} PRIVATE ${kernel_options})
  # A quarter of the compiler's time goes to these. A compiler cache and clang-tidy do better without.
  if(NOT CMAKE_CXX_COMPILER_LAUNCHER AND NOT CMAKE_EXPORT_COMPILE_COMMANDS)
    target_precompile_headers(${name} PRIVATE <algorithm> <array> <atomic> <numeric> <span> <utility>
                              src/simd/vector.hpp)
  endif()
  # CMake counts the precompiled header among the objects, and the linker cannot read it.
  set(objects "$<FILTER:$<TARGET_OBJECTS:${name}>,EXCLUDE,[.][gp]ch$>")
  set(kernel_objects ${kernel_objects} ${objects} PARENT_SCOPE)
endfunction()

# The linker keeps the first copy of an inline function that it meets, so the objects go from the
# oldest instruction set to the newest: the copy that is kept then runs wherever its callers do.
add_kernel_objects(kernels_plain ${plain_sources})
foreach(isa IN LISTS instruction_sets)
  add_kernel_objects(kernels_${isa} ${isa_sources})
  string(TOUPPER ${isa} upper_isa)
  target_compile_definitions(kernels_${isa} PRIVATE PRUNEKIT_TARGET_${upper_isa})
  target_compile_options(kernels_${isa} PRIVATE ${flags_${isa}})
endforeach()

add_subdirectory(c_api)
add_subdirectory(bench)

# A bare board has no threads, and so no host layer.
if(CMAKE_SYSTEM_NAME STREQUAL Generic)
  return()
endif()

find_package(Threads REQUIRED)
file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
add_library(host OBJECT EXCLUDE_FROM_ALL ${host_sources})
target_include_directories(host PRIVATE . src)

# What the extension and the native tests link: the host layer over the engine.
add_library(prunekit_core INTERFACE)
target_include_directories(prunekit_core INTERFACE . src)
target_compile_definitions(prunekit_core INTERFACE ${isa_definitions})
target_link_libraries(prunekit_core INTERFACE $<TARGET_OBJECTS:host> ${kernel_objects} Threads::Threads)
