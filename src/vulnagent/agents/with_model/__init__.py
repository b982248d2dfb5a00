"""The agents' second source of judgement: a language model, whose every word is checked against the code."""

from vulnagent.agents.with_model.dossier import Dossiers
from vulnagent.agents.with_model.edits import Edits
from vulnagent.agents.with_model.experts import MODEL_ONLY_RULES, Experts
from vulnagent.agents.with_model.listing import Listings
from vulnagent.agents.with_model.overlap import Known
from vulnagent.agents.with_model.sceptic import ModelSceptic
from vulnagent.agents.with_model.schedule import Assignment, Schedule

__all__ = [
    "MODEL_ONLY_RULES",
    "Assignment",
    "Dossiers",
    "Edits",
    "Experts",
    "Known",
    "Listings",
    "ModelSceptic",
    "Schedule",
]
