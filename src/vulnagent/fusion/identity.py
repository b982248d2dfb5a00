"""The id and the fingerprints of a claim. They survive moved lines and reformatting, and give away no secret."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from vulnagent.analysis.claim import Claim
from vulnagent.analysis.grounds import digest, is_heading, normalised
from vulnagent.analysis.ir import Function
from vulnagent.analysis.taint import Site
from vulnagent.core.finding import Fingerprints
from vulnagent.fusion.masking import Mask


def named(claims: Iterable[Claim], mask: Mask, taken: Collection[str] = ()) -> list[Claim]:
    """In the same order. Twins are numbered as they stand in the file, and a claim that has an id keeps it."""
    found = list(claims)
    used = {*taken, *(claim.id for claim in found)}
    twins: dict[str, count[int]] = {}
    for index, claim in sorted(enumerate(found), key=lambda pair: (pair[1].site.order, pair[1].rule)):
        if not claim.id:
            site, function = claim.site, claim.site.function
            # A definition's first line holds more or less of it as the layout changes, and its name says enough.
            code = "" if is_heading(site) else _code(site, mask)
            key = "\0".join((claim.rule, site.path, function.qualified_name, code))
            ids = (digest(key, str(ordinal)) for ordinal in twins.setdefault(key, count(1)))
            anywhere = code or _code(Site(function, function.span), mask).replace(function.name, "", 1)
            fingerprints = Fingerprints(digest(claim.rule, anywhere))
            found[index] = replace(claim, id=next(each for each in ids if each not in used), fingerprints=fingerprints)
    return found


def source(origin: Function, entry: Site | None, mask: Mask) -> str:
    """A parameter is the same source under any name."""
    is_named = entry is not None and all(entry.span != parameter.span for parameter in entry.function.parameters)
    code = _code(entry, mask) if entry and is_named and not is_heading(entry) else ""
    return f"{digest(code, length=6)}:{digest(origin.module.path, origin.qualified_name, length=6)}"


def basis(sites: Collection[Site], mask: Mask) -> str:
    """Two digits come from the unmasked code: enough to notice a changed secret, too few to help in guessing one."""
    unmasked = (normalised(site.text(), site.function.module) for site in sites)
    return digest(*(_code(site, mask) for site in sites), length=10) + digest(*unmasked, length=2)


def _code(site: Site, mask: Mask) -> str:
    return normalised(mask.text(site.text()), site.function.module)
