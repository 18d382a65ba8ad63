/* Puts the image that BOARD_TABLE names into flash. */
__asm__(".section .table, \"a\"\n.incbin \"" BOARD_TABLE "\"\n.previous");
