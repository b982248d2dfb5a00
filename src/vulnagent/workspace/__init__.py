"""The scanned tree: its root, its files and what is left out."""
