# The defaults are those of Arm's MPS2 board, which qemu emulates.
set(PRUNEKIT_FLASH_ORIGIN 0x00000000 CACHE STRING "Where the flash starts")
set(PRUNEKIT_FLASH_BYTES 4194304 CACHE STRING "The size of the flash")
set(PRUNEKIT_RAM_ORIGIN 0x20000000 CACHE STRING "Where the RAM starts")
set(PRUNEKIT_RAM_BYTES 4194304 CACHE STRING "The size of the RAM")
set(PRUNEKIT_CLOCK_HZ 25000000 CACHE STRING "The processor's clock after a reset")
set(PRUNEKIT_TABLE "" CACHE FILEPATH "An image from `prunekit tables export`, to put in flash")

if(PRUNEKIT_TABLE)
  set(table_source table.c)
  set_source_files_properties(table.c PROPERTIES OBJECT_DEPENDS ${PRUNEKIT_TABLE})
endif()

function(add_firmware name main flash ram stack)
  configure_file(link.ld.in ${name}.ld @ONLY)
  set(script ${CMAKE_CURRENT_BINARY_DIR}/${name}.ld)
  add_executable(${name} EXCLUDE_FROM_ALL ${main} board.c ${table_source})
  target_compile_definitions(${name} PRIVATE BOARD_HZ=${PRUNEKIT_CLOCK_HZ} BOARD_CPU="${PRUNEKIT_CPU}"
                                             BOARD_TABLE="${PRUNEKIT_TABLE}")
  target_link_options(${name} PRIVATE -nostartfiles -T${script} -Wl,--gc-sections)
  set_target_properties(${name} PROPERTIES LINK_DEPENDS ${script} LINKER_LANGUAGE C
                                           RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
endfunction()

add_firmware(prunekit-bench port.c ${PRUNEKIT_FLASH_BYTES} ${PRUNEKIT_RAM_BYTES} 81920)
target_link_libraries(prunekit-bench PRIVATE prunekit_runner)

if(PRUNEKIT_TABLE)
  # The linker holds it to what the manual promises with the table `tiny`.
  add_firmware(solve-cubes solve_cubes.c 1000000 64000 48000)
  target_link_libraries(solve-cubes PRIVATE prunekit)
endif()
