"""Where scanned code is run."""

from vulnagent.verification.sandbox.bubblewrap import Bubblewrap
from vulnagent.verification.sandbox.interface import KIT, Job, NoSandbox, Outcome, Sandbox

__all__ = ["KIT", "Bubblewrap", "Job", "NoSandbox", "Outcome", "Sandbox"]
