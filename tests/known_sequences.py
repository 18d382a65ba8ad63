"""A scramble of the cube, and algorithms that speedcubers know."""

SCRAMBLE = "D2 F' R2 U B2 L' D R F2 U' B L2 D' R' F U2 L B' D F"
SUNE = "R U R' U R U2 R'"
T_PERM = "R U R' U' R' F R2 U' R' U' R U R' F'"
U_PERM = "R2 U R U R' U' R' U' R' U R'"
