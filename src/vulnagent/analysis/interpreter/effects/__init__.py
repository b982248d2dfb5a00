"""The behaviours that a library's row can ask the engine to carry out. Importing a module registers its own."""

from vulnagent.analysis.interpreter.effects import classes, collections, objects, pages, stores
from vulnagent.analysis.interpreter.effects.control import call_back, operate
from vulnagent.analysis.interpreter.effects.registry import EFFECTS, change
from vulnagent.analysis.interpreter.effects.strings import fold

__all__ = ["EFFECTS", "call_back", "change", "classes", "collections", "fold", "objects", "operate", "pages", "stores"]
