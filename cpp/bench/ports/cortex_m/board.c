#include "board.h"

#include <stdint.h>
#include <string.h>

/* The registers that the architecture gives every such processor. */
#define REGISTER(address) (*(volatile uint32_t*)(address))
#define SYSTICK_CONTROL REGISTER(0xe000e010)
#define SYSTICK_RELOAD REGISTER(0xe000e014)
#define SYSTICK_VALUE REGISTER(0xe000e018)
#define INTERRUPT_STATE REGISTER(0xe000ed04)
#define COPROCESSOR_ACCESS REGISTER(0xe000ed88)
#define DEBUG_CONTROL REGISTER(0xe000edfc)
#define WATCH_CONTROL REGISTER(0xe0001000)
#define WATCH_CYCLES REGISTER(0xe0001004)
#define WATCH_LOCK REGISTER(0xe0001fb0)

enum { WRITE_TEXT = 0x04, COMMAND_LINE = 0x15, EXIT = 0x20 }; /* semihosting's operations */
enum { TICKS = 1 << 24, SYSTICK_PENDING = 1 << 26, UNTOUCHED = 0x5a5a5a5a, MOST_WORDS = 64 };

extern uint32_t board_stack[], board_stack_end[];
extern char board_data[], board_data_end[], board_data_values[];

static volatile uint32_t wraps;

static int semihost(int operation, const void* argument) {
  register int r0 __asm__("r0") = operation;
  register const void* r1 __asm__("r1") = argument;
  __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
  return r0;
}

static void finish(int status) {
  const int program_ended[] = {0x20026, status};
  for (;;) semihost(EXIT, program_ended);
}

void board_print(const char* text) { semihost(WRITE_TEXT, text); }

void board_print_figure(const char* name, unsigned long number) {
  char digits[] = "4294967295\n";
  char* first = strchr(digits, '\n');
  do {
    *--first = (char)('0' + number % 10);
  } while ((number /= 10) != 0);
  board_print(name);
  board_print(first);
}

/* SysTick counts down, and its interrupt counts the wraps. */
double board_seconds(void) {
  uint32_t whole, left;
  do {
    whole = wraps;
    left = SYSTICK_VALUE;
  } while (left == 0 || (INTERRUPT_STATE & SYSTICK_PENDING) != 0 || whole != wraps);
  return (double)((uint64_t)whole * TICKS + (TICKS - left)) / BOARD_HZ;
}

int board_counts_cycles(void) {
  DEBUG_CONTROL |= 1 << 24;
  WATCH_LOCK = 0xc5acce55;
  WATCH_CONTROL |= 1;
  const uint32_t before = WATCH_CYCLES;
  board_seconds();
  return WATCH_CYCLES != before;
}

static void count_wrap(void) { ++wraps; }

static void fault(void) {
  board_print("\nerror: the processor faulted\n");
  finish(1);
}

/* Words are parted by spaces; there is no quoting. */
static int run_main(void) {
  static char line[1024];
  char* words[MOST_WORDS];
  int count = 0;
  uintptr_t request[] = {(uintptr_t)line, sizeof line};
  if (semihost(COMMAND_LINE, request) != 0)
    board_print("No options were read: none came, or too many.\n");
  for (char* at = line; *(at += strspn(at, " ")) != '\0'; ++count) {
    if (count == MOST_WORDS) {
      board_print("error: the command line has too many words\n");
      return 2;
    }
    words[count] = at;
    at += strcspn(at, " ");
    if (*at != '\0') *at++ = '\0';
  }
  return main(count, words);
}

void board_reset(void) {
#ifdef __ARM_FP
  COPROCESSOR_ACCESS |= 0xf << 20;
  __asm__ volatile("dsb; isb");
#endif
  memcpy(board_data, board_data_values, (size_t)(board_data_end - board_data));
  memset(board_data_end, 0, (size_t)(board_free - board_data_end));
  /* Marks the stack below this function, to see later how much of it was used. */
  volatile uint32_t* word = board_stack;
  while ((uintptr_t)word < (uintptr_t)board_stack_end - 2048) *word++ = UNTOUCHED;
  SYSTICK_RELOAD = TICKS - 1;
  SYSTICK_VALUE = 0;
  SYSTICK_CONTROL = 7; /* on, with its interrupt, at the processor's clock */

  const int status = run_main();
  for (word = board_stack; *word == UNTOUCHED;) ++word;
  board_print_figure("stack bytes: ", (uintptr_t)board_stack_end - (uintptr_t)word);
  /* A frame may leave much of itself unwritten, so even coming near the end counts. */
  const int overflowed = word < board_stack + 256;
  if (overflowed) board_print("error: the stack is too small\n");
  finish(overflowed ? 1 : status);
}

__attribute__((section(".vectors"), used)) static const struct {
  uint32_t* stack;
  void (*handlers[15])(void);
} vectors = {board_stack_end, {board_reset, fault, fault, fault, fault, fault, [14] = count_wrap}};
