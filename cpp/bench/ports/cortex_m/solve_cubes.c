/* Firmware that solves only cubes, from the table in flash. Each word of its command line is the 54
 * stickers of a cube. */
#include "board.h"
#include "prunekit.h"

enum { MAX_LENGTH = 22 };

int main(int count, char** words) {
  prunekit_status status =
      prunekit_cube_check(board_table, (size_t)(board_table_end - board_table), NULL);
  for (int at = 1; at < count && status == PRUNEKIT_OK; ++at) {
    char solution[PRUNEKIT_TEXT_SIZE];
    status = prunekit_cube_solve(board_table, words[at], MAX_LENGTH, solution, NULL);
    board_print(solution);
    board_print("\n");
  }
  if (status == PRUNEKIT_OK) return 0;
  board_print("error: ");
  board_print(prunekit_status_text(status));
  board_print("\n");
  return 1;
}
