/* prunekit-bench on a bare Cortex-M. */
#include "board.h"
#include "prunekit_bench.h"

int main(int count, char** words) {
  const size_t table_size = (size_t)(board_table_end - board_table);
  const prunekit_port port = {
      .seconds = board_seconds,
      .print = board_print,
      .buffer = board_free,
      .buffer_size = (size_t)(board_free_end - board_free),
      .cpu = BOARD_CPU,
      .system = "bare metal",
      .emulator = board_counts_cycles() ? NULL : "a " BOARD_CPU " that counts no cycles",
      .table = table_size != 0 ? board_table : NULL,
      .table_size = table_size,
  };
  return prunekit_bench(&port, count > 0 ? count - 1 : 0, words + 1);
}
