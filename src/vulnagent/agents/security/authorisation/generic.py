"""Views and forms that only declare a model, and leave the work to the framework."""

from __future__ import annotations

from collections.abc import Iterator

from vulnagent.agents import paths
from vulnagent.agents.access import declared
from vulnagent.agents.access.checks import Sort
from vulnagent.agents.security.authorisation import ownership
from vulnagent.agents.security.authorisation.privileges import PRIVILEGED_FIELD
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.classes import is_class
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.values import NOTHING, OWNER, Instance, Value
from vulnagent.knowledge.api import Api

_CHANGING_VIEWS = ("UpdateView", "DeleteView", "UpdateAPIView", "DestroyAPIView", ".ModelViewSet")
_CREATING_VIEWS = ("CreateView", "CreateAPIView")
_MAY_CHECK_OWNER = {
    "get_queryset", "get_object", "filter_queryset", "filter_backends", "get_permissions", "dispatch", "setup",
    "form_valid", "perform_update", "perform_destroy", "post", "put", "delete", "update", "destroy",
}  # fmt: skip
_PROTECT_FIELDS = {"read_only_fields", "extra_kwargs"}
_STOCK_USER = "django.contrib.auth.models.AbstractUser"


def routed_views(analysis: Analysis, function: Function) -> Iterator[Claim]:
    """Such a view has no handler of its own, so it is judged where it is given a route."""
    routes = (call for _, call in analysis.calls(function) if any(row.route for row in call.rows))
    for view in (view for call in routes for value in call.arguments.values() for view in _classes_in(value)):
        bases = [base.name for base in analysis.classes.libraries(view)]
        changes = any(base.endswith(_CHANGING_VIEWS) for base in bases)
        if not changes and not any(base.endswith(_CREATING_VIEWS) for base in bases):
            continue
        sorts = declared.sorts_of_class(analysis, view)
        if Sort.AUTHORISES in sorts:
            continue
        if changes and Sort.AUTHENTICATES in sorts:
            yield from _any_owner(analysis, view)
        for form in _classes_in(_inherited(analysis, view, "form_class", "serializer_class")):
            yield from _every_field(analysis, form)


def saved_forms(analysis: Analysis, function: Function) -> Iterator[Claim]:
    for _, call in analysis.calls(function):
        if call.has_role("writes") and call.arguments.receiver:
            for form in (atom.cls for atom in call.arguments.receiver.atoms if isinstance(atom, Instance)):
                yield from _every_field(analysis, form)


def _any_owner(analysis: Analysis, view: Function) -> Iterator[Claim]:
    if any(cls.variables & _MAY_CHECK_OWNER for cls in analysis.classes.own(view)):
        return
    for model in _classes_in(_inherited(analysis, view, "queryset", "model")):
        if ownership.has_owner(analysis, model):
            site = paths.heading(view)
            message = f"`{view.name}` lets any caller who is logged in change any `{model.name}`."
            evidence = proof("security", 0.7, "the view does not narrow its records to the caller's", site)
            yield Claim("idor", site, message, (evidence,))


def _every_field(analysis: Analysis, form: Function) -> Iterator[Claim]:
    for meta in _classes_in(_inherited(analysis, form, "Meta")):
        fields = _inherited(analysis, meta, "fields")
        if fields.strings != ["__all__"] or meta.variables & _PROTECT_FIELDS:
            continue
        if set(_privileges(analysis, _inherited(analysis, meta, "model"))) - form.variables:
            site = fields.site or paths.heading(meta)
            message = f"`{form.name}` lets the caller set every field, their privileges included."
            evidence = proof("security", 0.8, "a route that checks no rights saves it", site)
            yield Claim("mass-assignment", site, message, (evidence,))


def _privileges(analysis: Analysis, model: Value) -> Iterator[str]:
    ancestors = [each for cls in _classes_in(model) for each in analysis.classes.lineage(cls)] or model.atoms
    for ancestor in ancestors:
        if isinstance(ancestor, Function):
            yield from filter(PRIVILEGED_FIELD.fullmatch, ancestor.variables)
        elif isinstance(ancestor, Api) and ancestor.is_a((_STOCK_USER,)):
            yield from ("is_staff", "is_superuser")


def _inherited(analysis: Analysis, cls: Function, *names: str) -> Value:
    """The first of these attributes that the class or one of its ancestors sets."""
    holders = ((each, name) for each in analysis.classes.own(cls) for name in names if name in each.variables)
    return next((analysis.member_of(holder, name) for holder, name in holders), NOTHING)


def _classes_in(value: Value) -> list[Function]:
    """The class itself, or the one that a view function or a query was made from."""
    atoms = (*value.atoms, *value.fields.get(OWNER, NOTHING).atoms)
    found = (atom.cls if isinstance(atom, Instance) else atom for atom in atoms)
    return list(dict.fromkeys(atom for atom in found if isinstance(atom, Function) and is_class(atom)))
