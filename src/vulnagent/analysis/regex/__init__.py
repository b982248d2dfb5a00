"""What can be known of a regular expression without running it."""

from vulnagent.analysis.regex.ambiguity import catastrophic
from vulnagent.analysis.regex.constraints import alphabet, excluded, first_characters, fixed_prefix
from vulnagent.analysis.regex.syntax import Mode

__all__ = ["Mode", "alphabet", "catastrophic", "excluded", "first_characters", "fixed_prefix"]
