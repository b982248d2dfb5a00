"""What is kept between runs."""

TRIAGE_FILE = ".vulnagent/triage.jsonl"
