"""Literals whose name or form shows that they are credentials."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents import clues
from vulnagent.agents.security import bindings
from vulnagent.agents.security.bindings import Binding, Form
from vulnagent.agents.security.credentials import literals
from vulnagent.analysis import ir
from vulnagent.analysis.claim import Claim, doubt, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.taint import Site
from vulnagent.analysis.values import Value

_TRANSLATIONS = re.compile(
    r"(?i)(^|/)(langs?|locales?|i18n|l10n|translations?)[/.]|(^|/)languages?/(lang[-_.])?[a-z]{2}([-_][a-z]+)?[/.]"
)


def review(analysis: Analysis, function: Function) -> Iterator[tuple[Site, Claim]]:
    """Each claim comes with the place of its literal."""
    for binding in (*bindings.of(analysis, function), *bindings.defaults(analysis, function)):
        literal = binding.value.site
        if literal and clues.encloses(binding.site, literal) and (claim := _by_form(binding) or _by_name(binding)):
            yield literal, claim


def is_reported_where_assigned(value: Value, use: Site) -> bool:
    literal = value.site
    if literal is None or clues.encloses(use, literal):
        return False
    names_fields = use.function.module.dialect.struct_literals
    for node in ir.expressions(literal.function):
        for argument in node.arguments if isinstance(node, ir.Call) and names_fields else ():
            if argument.name and argument.value.span == literal.span:
                return bool(literals.secrets_under(argument.name, value))
        if isinstance(node, ir.Assign) and clues.encloses(Site(literal.function, node.span), literal):
            by_name = literals.secrets_under(clues.name_of(node.target), value, is_fallback=not value.constants)
            return bool(by_name or literals.embedded_in(value))
    return False


def _by_form(binding: Binding) -> Claim | None:
    if not (secrets := literals.embedded_in(binding.value)):
        return None
    evidence = proof("security", 0.85, "the text has the form of a credential", binding.site)
    return literals.claim(binding.site, f"`{binding.name}` holds a password or a key.", evidence, secrets)


def _by_name(binding: Binding) -> Claim | None:
    name, site = binding.name, binding.site
    if name.startswith("/"):  # a route and its handler
        return None
    is_fallback = binding.form is Form.DEFAULT or not binding.value.constants
    if not (secrets := literals.secrets_under(name, binding.value, is_fallback=is_fallback)):
        return None
    message = f"`{name.partition('%')[0]}` {'falls back on a value' if is_fallback else 'is'} written in the code."
    evidence = proof("security", 0.8 if is_fallback else 0.85, f"the name `{name}` says that it is a credential", site)
    claim = literals.claim(site, message, evidence, secrets)
    if binding.form is not Form.ARGUMENT and _TRANSLATIONS.search(site.path):
        claim = claim.adding(doubt(0.9, "it stands among translations, so it is a word that users are shown"))
    # The rows of a table of accounts go together.
    return replace(claim, flaw=(site.function, name)) if binding.form in (Form.ENTRY, Form.ARGUMENT) else claim
