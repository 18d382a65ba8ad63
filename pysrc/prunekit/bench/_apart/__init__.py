"""Runs a workload in a process of its own, over any installed release of prunekit.

asv borrows these modules (see ``_borrow.py``), so they import each other relatively.
"""
