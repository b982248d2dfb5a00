"""Runs typed code over symbolic numbers and memory, a few paths at a time."""
