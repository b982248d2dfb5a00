"""Macros, includes and `#if`, with no compiler."""
