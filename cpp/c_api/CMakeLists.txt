# The library behind prunekit.h: static, or shared with -DBUILD_SHARED_LIBS=ON.
include(CMakePackageConfigHelpers)
include(CheckLinkerFlag)
include(GNUInstallDirs)

file(GLOB c_api_sources CONFIGURE_DEPENDS *.cpp)
add_library(c_api OBJECT ${c_api_sources})
target_include_directories(c_api PRIVATE .. ../include ../src)
target_compile_options(c_api PRIVATE ${kernel_options} -ffunction-sections -fdata-sections)
target_compile_definitions(c_api PRIVATE PRUNEKIT_EXPORTS PRUNEKIT_VERSION="${PROJECT_VERSION}")
set(objects $<TARGET_OBJECTS:c_api> ${kernel_objects})

if(BUILD_SHARED_LIBS OR WIN32)
  add_library(prunekit SHARED ${objects})
  set_target_properties(prunekit PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 1)
else()
  # A linker takes an archive's members in any order, and the kernels' order matters. So they are
  # joined here into one member.
  add_executable(joined ${objects})
  target_link_options(joined PRIVATE -r -nostdlib)
  # Their sections stay apart, so that a program's --gc-sections drops the puzzles that it leaves out.
  set(apart "LINKER:--unique=.text*,--unique=.rodata*,--unique=.data*")
  check_linker_flag(C "${apart}" PRUNEKIT_KEEPS_SECTIONS_APART)
  # For a bare board CMake cannot try the linker, which is GNU's.
  if(PRUNEKIT_KEEPS_SECTIONS_APART OR CMAKE_SYSTEM_NAME STREQUAL Generic)
    target_link_options(joined PRIVATE ${apart})
  endif()
  add_custom_command(OUTPUT prunekit.o DEPENDS joined
                     COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:joined> prunekit.o)
  add_library(prunekit STATIC prunekit.o)
  target_link_libraries(prunekit INTERFACE m)
  set_target_properties(prunekit PROPERTIES LINKER_LANGUAGE C)
endif()
add_library(prunekit::prunekit ALIAS prunekit)
target_include_directories(prunekit INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/cpp/include>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/prunekit)
write_basic_package_version_file(prunekit-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS prunekit EXPORT prunekit INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(FILES ../include/prunekit.h TYPE INCLUDE)
install(EXPORT prunekit NAMESPACE prunekit:: FILE prunekit-config.cmake DESTINATION ${package_folder})
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/prunekit-config-version.cmake DESTINATION ${package_folder})
