"""The engine. It knows no language and no library."""
