"""Accounts that an INSERT creates with a password written in the code."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from vulnagent.agents.security.credentials import literals, named
from vulnagent.agents.security.tables import Tables
from vulnagent.analysis import names
from vulnagent.analysis.claim import Claim, proof
from vulnagent.analysis.ir import Function
from vulnagent.analysis.results import Analysis
from vulnagent.analysis.summary import CallRecord
from vulnagent.analysis.taint import Site


def review(analysis: Analysis, tables: Tables, function: Function) -> Iterator[Claim]:
    for node, call in analysis.calls(function):
        site = Site(function, node.span)
        if secrets := list(_passwords(tables, call, site)):
            message = "An account is created with a password written in the code."
            evidence = proof("security", 0.9, "the text goes into a column that is named for a credential", site)
            yield replace(literals.claim(site, message, evidence, secrets), flaw=(function, "seeded"))


def _passwords(tables: Tables, call: CallRecord, site: Site) -> Iterator[str]:
    for column, value in tables.inserted(call):
        if names.is_credential(column) and value.constants and not named.is_reported_where_assigned(value, site):
            yield from literals.secrets_in(value)
