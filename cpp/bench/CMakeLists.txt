# prunekit-bench: the runner, and a port. Neither is built unless it is asked for.

# The rows of the workloads that Python runs too become the initialisers of `Workload`.
file(GLOB shared_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/pysrc/prunekit/*/_workloads/shared.csv)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${shared_files})
foreach(file IN LISTS shared_files)
  file(STRINGS ${file} rows REGEX "^\"")
  foreach(row IN LISTS rows)
    string(APPEND initialisers "{${row}},\n")
  endforeach()
endforeach()
file(CONFIGURE OUTPUT shared_workloads.inc CONTENT "${initialisers}")

file(GLOB runner_sources CONFIGURE_DEPENDS *.cpp)
add_library(runner_objects OBJECT EXCLUDE_FROM_ALL ${runner_sources})
target_include_directories(runner_objects PRIVATE .. ../include ../src ${CMAKE_CURRENT_BINARY_DIR})
target_compile_options(runner_objects PRIVATE ${kernel_options} -O2)
target_compile_definitions(runner_objects PRIVATE PRUNEKIT_VERSION="${PROJECT_VERSION}"
                                                  PRUNEKIT_PROCESSOR="${CMAKE_SYSTEM_PROCESSOR}")

# What a port links.
add_library(prunekit_runner INTERFACE)
target_include_directories(prunekit_runner INTERFACE .)
target_link_libraries(prunekit_runner INTERFACE $<TARGET_OBJECTS:runner_objects> $<TARGET_OBJECTS:c_api>
                                                ${kernel_objects} m)
add_dependencies(prunekit_runner runner_objects c_api)

if(PRUNEKIT_PORT STREQUAL cortex_m)
  add_subdirectory(ports/cortex_m)
elseif(UNIX)
  add_executable(prunekit-bench EXCLUDE_FROM_ALL ports/posix.c)
  target_link_libraries(prunekit-bench PRIVATE prunekit_runner)
  set_target_properties(prunekit-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  # macOS has no static C library.
  if(NOT APPLE)
    target_link_options(prunekit-bench PRIVATE -static)
  endif()
endif()
