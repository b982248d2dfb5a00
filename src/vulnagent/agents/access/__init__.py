"""What each entry point checks about its caller, and what it does. Several agents ask."""

from vulnagent.agents.access.profiles import AccessProfiles, Profile
from vulnagent.agents.clues import words_in

__all__ = ["AccessProfiles", "Profile", "words_in"]
