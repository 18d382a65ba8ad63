/* Solves a Rubik's cube and a Pyraminx with no heap: all memory is one static buffer.
 *
 *     solve ["CUBE" ["PYRAMINX"]]
 */
#include <prunekit.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static unsigned char memory[15000000];
static size_t used;

static void require(prunekit_status status, const char* what) {
  if (status == PRUNEKIT_OK) return;
  fprintf(stderr, "%s: %s\n", what, prunekit_status_text(status));
  exit(EXIT_FAILURE);
}

/* Returns null when the buffer is full, which the library reports as PRUNEKIT_BAD_MEMORY. */
static void* take(size_t size) {
  const size_t start = used + (0 - (uintptr_t)(memory + used)) % PRUNEKIT_ALIGNMENT;
  if (start > sizeof memory || size > sizeof memory - start) return NULL;
  used = start + size;
  return memory + start;
}

static int is_late(void* deadline) { return clock() > *(const clock_t*)deadline; }

/* Builds a table, and leaves in `work` the scratch memory to solve with it. */
static const void* build(const char* name, prunekit_work* work) {
  prunekit_sizes sizes;
  require(prunekit_size(name, &sizes), name);
  void* table = take(sizes.table);
  work->scratch_size =
      sizes.build_scratch > sizes.solve_scratch ? sizes.build_scratch : sizes.solve_scratch;
  work->scratch = take(work->scratch_size);
  require(prunekit_build(name, table, sizes.table, work), name);
  require(prunekit_check(name, table, sizes.table, work), name);
  return table;
}

int main(int argc, char** argv) {
  const char* cube = argc > 1 ? argv[1] : "DRLUUBFBRBLURRLRUBLRDDFDLFUFUFFDBRDUBRUFLLFDDBFLUBLRBD";
  const char* pyraminx = argc > 2 ? argv[2] : "U L' R B' U' L R' B l' b";
  clock_t deadline = clock() + 120 * CLOCKS_PER_SEC;
  prunekit_work work = {.stop = is_late, .context = &deadline};
  char solution[PRUNEKIT_TEXT_SIZE];

  const void* table = build("small", &work);
  require(prunekit_cube_solve(table, cube, 21, solution, &work), "cube");
  printf("cube: %s\n", solution);

  table = build("pyraminx", &work);
  require(prunekit_pyraminx_solve(table, pyraminx, solution, &work), "pyraminx");
  printf("pyraminx: %s\n", solution);

  printf("memory: %lu bytes\n", (unsigned long)used);
  return EXIT_SUCCESS;
}
