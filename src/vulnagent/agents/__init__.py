"""Stage III: the Router sends each region to the experts that fit, and the Sceptic attacks their claims."""

from vulnagent.agents.panel import Panel

__all__ = ["Panel"]
