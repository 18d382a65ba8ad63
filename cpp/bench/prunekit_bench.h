/* What a port gives prunekit-bench: a clock, a way to print and one buffer. docs/boards.md shows
 * how to write one. Later releases add fields only at the end, where zero keeps today's meaning. */
#ifndef PRUNEKIT_BENCH_H
#define PRUNEKIT_BENCH_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct prunekit_port {
  /* From any start. It must not wrap round, and should tick every microsecond or sooner. */
  double (*seconds)(void);
  /* Gets the log, in short pieces that each end with a zero. */
  void (*print)(const char* text);
  /* All tables, inputs and scratch memory. What does not fit is skipped. */
  void* buffer;
  size_t buffer_size;

  /* The rest may be null or zero. */

  const char* cpu;
  const char* system;
  const char* emulator; /* its name, if the port knows that the processor is not real */
  const char* created;  /* the time in ISO 8601 */
  /* An image from `prunekit tables export`. That table is then read where it lies. */
  const void* table;
  size_t table_size;
  const char* instruction_set;        /* such as "portable", in place of the best one */
  void (*save)(const char* text);     /* gets the profile, which otherwise ends the log */
  void (*complain)(const char* text); /* gets the errors, which otherwise go to the log */
} prunekit_port;

/* `options` are words from a command line: --quick, --only TEXT and --emulator NAME. Returns 0; 1
 * for a wrong answer or a bad table; 2 for a wrong option. Only 0 comes with a profile. */
int prunekit_bench(const prunekit_port* port, int count, char* const* options);

#ifdef __cplusplus
}
#endif

#endif
