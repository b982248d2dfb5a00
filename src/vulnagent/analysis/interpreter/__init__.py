"""Runs one function on abstract values, and leaves its summary."""
