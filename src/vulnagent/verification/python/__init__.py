"""Tests findings in Python code and its templates."""
