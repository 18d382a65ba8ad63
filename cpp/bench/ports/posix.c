/* The port for Linux and other POSIX systems. */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for MAP_ANONYMOUS */

#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>
#include <unistd.h>

#include "prunekit_bench.h"

enum { FAILED = 1, WRONG_CALL = 2, LONGEST_PATH = 4096, LONGEST_PROFILE = 1 << 16 };

static const char usage[] =
    "Usage: prunekit-bench [--quick] [--only TEXT] [-o FILE]\n\n"
    "Times this machine, and writes a profile for `prunekit compare`.\n\n"
    "  --quick          Fewer workloads and samples.\n"
    "  --only TEXT      Only the workloads whose names contain TEXT. May be repeated.\n"
    "  -o FILE          Write the profile to FILE, and not at the end of the log.\n"
    "  --overwrite      Let -o replace a file that exists.\n"
    "  --buffer BYTES   The memory to use. By default a quarter of all, up to 256 MiB.\n"
    "  --emulator NAME  Mark the profile as an emulator's, where that is not noticed.\n";

/* It is kept until it is whole, so that a failure leaves an older file alone. */
static char profile[LONGEST_PROFILE];

/* The thread's own time, which leaves out the wait for a core. */
static double seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static void print(const char* text) { fputs(text, stdout); }
static void complain(const char* text) { fputs(text, stderr); }
static void save(const char* text) { strncat(profile, text, sizeof profile - 1 - strlen(profile)); }

static int fail(int status, const char* what, const char* why) {
  fprintf(stderr, "prunekit-bench: error: %s: %s\n", what, why);
  return status;
}

static const char* cpu_name(void) {
  static char name[128];
  char line[256];
  FILE* info = fopen("/proc/cpuinfo", "r");
  if (info == NULL) return NULL;
  while (name[0] == '\0' && fgets(line, sizeof line, info) != NULL) {
    sscanf(line, "model name : %127[^\n]", name);
  }
  fclose(info);
  return name[0] != '\0' ? name : NULL;
}

/* An emulator of Linux programs, such as qemu-user, redirects the first link but not the second. */
static const char* emulator_name(void) {
  static char seen[LONGEST_PATH], real[LONGEST_PATH];
  if (readlink("/proc/self/exe", seen, sizeof seen - 1) <= 0 ||
      readlink("/proc/thread-self/exe", real, sizeof real - 1) <= 0 || strcmp(seen, real) == 0) {
    return NULL;
  }
  return strrchr(real, '/') != NULL ? strrchr(real, '/') + 1 : real;
}

static void describe(prunekit_port* port) {
  static struct utsname system;
  static char created[32];
  const time_t now = time(NULL);
  if (uname(&system) == 0) port->system = system.sysname;
  if (strftime(created, sizeof created, "%Y-%m-%dT%H:%M:%S+00:00", gmtime(&now)))
    port->created = created;
  port->cpu = cpu_name();
  port->emulator = emulator_name();
  const char* forced = getenv("PRUNEKIT_SIMD");
  if (forced != NULL && forced[0] != '\0') port->instruction_set = forced;
}

static size_t default_buffer_size(void) {
  const uint64_t most = 256 << 20;
  const uint64_t quarter = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE) / 4;
  return (size_t)(quarter < most ? quarter : most);
}

/* Writes a draft beside the file and renames it. With no text, it only tries whether it could. */
static int write_file(const char* path, const char* text, int overwrite) {
  struct stat status;
  const int exists = lstat(path, &status) == 0;
  const int replaced = !exists || S_ISREG(status.st_mode); /* not a link, a device or a pipe */
  if (stat(path, &status) == 0) {
    if (S_ISDIR(status.st_mode)) return fail(WRONG_CALL, path, "it is a folder");
    if (S_ISREG(status.st_mode) && !overwrite) {
      return fail(WRONG_CALL, path, "it exists; give --overwrite to replace it");
    }
  }
  if (!replaced && text == NULL) return 0;
  char draft[LONGEST_PATH + 32];
  snprintf(draft, sizeof draft, "%s.%ld.tmp", path, (long)getpid());
  FILE* file = replaced ? fopen(draft, "wx") : fopen(path, "w");
  if (file == NULL) return fail(text == NULL ? WRONG_CALL : FAILED, path, strerror(errno));
  int written = text == NULL || (fputs(text, file) >= 0 && fflush(file) == 0 &&
                                 (!replaced || fsync(fileno(file)) == 0));
  written = fclose(file) == 0 && written;
  if (written && replaced && text != NULL) written = rename(draft, path) == 0;
  const int result = written ? 0 : fail(FAILED, path, strerror(errno));
  if (replaced) remove(draft);
  return result;
}

int main(int count, char** words) {
  prunekit_port port = {.seconds = seconds,
                        .print = print,
                        .buffer_size = default_buffer_size(),
                        .complain = complain};
  const char* path = NULL;
  int overwrite = 0, passed_on = 0;
  for (int at = 1; at < count; ++at) {
    const char* word = words[at];
    const int is_output = strcmp(word, "-o") == 0 || strcmp(word, "--output") == 0;
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) return fputs(usage, stdout) < 0;
    if (strcmp(word, "--overwrite") == 0) {
      overwrite = 1;
    } else if (!is_output && strcmp(word, "--buffer") != 0) {
      words[passed_on++] = words[at];
    } else if (++at == count) {
      return fail(WRONG_CALL, word, "it needs a value");
    } else if (words[at][0] == '\0') {
      return fail(WRONG_CALL, word, "its value is empty");
    } else if (is_output) {
      path = strcmp(words[at], "-") != 0 ? words[at] : NULL;
    } else if (words[at][strspn(words[at], "0123456789")] != '\0') {
      return fail(WRONG_CALL, word, "it takes a number of bytes, in digits");
    } else {
      port.buffer_size = strtoul(words[at], NULL, 10);
    }
  }
  int status = path != NULL ? write_file(path, NULL, overwrite) : 0;
  if (status != 0) return status;
  if (path != NULL) port.save = save;

  port.buffer =
      mmap(NULL, port.buffer_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (port.buffer == MAP_FAILED) return fail(WRONG_CALL, "no buffer of that size", strerror(errno));
#ifdef MADV_NOHUGEPAGE
  /* The profile says that its pages are small, so they must be. */
  madvise(port.buffer, port.buffer_size, MADV_NOHUGEPAGE);
#endif
  describe(&port);
  setvbuf(stdout, NULL, _IOLBF, 0);
  status = prunekit_bench(&port, passed_on, words);
  if (status == 0 && path != NULL) return write_file(path, profile, overwrite);
  if (fflush(stdout) != 0 || ferror(stdout))
    return fail(FAILED, "the log", "it could not be written");
  return status;
}
