"""What the workloads of all puzzles share. It can be borrowed: see ``bench/_borrow.py``."""
