# A project of its own, which needs only a C compiler and an installed prunekit.
cmake_minimum_required(VERSION 3.20)
project(prunekit_example LANGUAGES C)

find_package(prunekit 0.2 REQUIRED)

add_executable(solve solve.c)
set_target_properties(solve PROPERTIES C_STANDARD 99 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_link_libraries(solve PRIVATE prunekit::prunekit)
