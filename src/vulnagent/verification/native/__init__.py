"""Tests findings in C and C++."""
