/* What a bare Cortex-M3, M4 or M7 gives a program. board.c starts it, and calls `main`. */
#ifndef PRUNEKIT_BOARD_H
#define PRUNEKIT_BOARD_H

#include <stddef.h>

/* From link.ld.in: the table in flash, which may be empty, and the RAM that nothing else uses. */
extern const char board_table[], board_table_end[];
extern char board_free[], board_free_end[];

/* Through semihosting, so a debugger or an emulator must be attached. */
void board_print(const char* text);
/* Prints the name, the number and a line feed. */
void board_print_figure(const char* name, unsigned long number);

double board_seconds(void);
/* Whether it counts cycles. Nearly all silicon does, and qemu does not. */
int board_counts_cycles(void);

int main(int count, char** words);

#endif
