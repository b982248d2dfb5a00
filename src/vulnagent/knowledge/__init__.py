"""Weaknesses and libraries, as schema-checked data."""
