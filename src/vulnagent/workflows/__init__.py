"""What is built on a scan."""
