find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 CONFIG REQUIRED)

file(GLOB binding_sources CONFIGURE_DEPENDS *.cpp)
pybind11_add_module(_core NO_EXTRAS ${binding_sources})
target_link_libraries(_core PRIVATE prunekit_core)
# The bindings hold no hot code, and pybind11 takes twice as long to compile at -O3.
target_compile_options(_core PRIVATE -O1)
# Most of a file's compile time goes to pybind11 itself, so they are compiled as one. Tools that
# read the compile commands need each file by itself.
if(NOT CMAKE_EXPORT_COMPILE_COMMANDS)
  set_target_properties(_core PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
install(TARGETS _core LIBRARY DESTINATION prunekit COMPONENT python)
