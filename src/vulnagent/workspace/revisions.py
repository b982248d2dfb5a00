"""Finds the commits that a change lies between, and says so when a shallow clone cannot know them."""

from __future__ import annotations

from pathlib import Path

from vulnagent.core.errors import UsageError
from vulnagent.workspace import git

_UNSHALLOW = "`git fetch --unshallow`"
_ALL_BRANCHES = "`git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'`"


def find(root: Path, revision: str) -> str | None:
    """The id of the commit."""
    if "\0" in revision or revision.startswith("^"):
        return None
    named = git.ask(root, "rev-parse", "--verify", "--quiet", "--end-of-options", revision)
    # In one step, `:/text^{commit}` would be read as a search for all of that text.
    return named and git.ask(root, "rev-parse", "--verify", "--quiet", f"{named}^{{commit}}")


def resolve(root: Path, revision: str, flag: str) -> str:
    if commit := find(root, revision):
        return commit
    if ".." in revision:
        raise UsageError(f"{flag} takes one revision, not the range {revision!r}")
    advice = ""
    if find(root, f"origin/{revision}"):
        advice = f"; did you mean 'origin/{revision}'?"
    elif _is_shallow(root):
        advice = f"; the clone is shallow, so fetch it with {_UNSHALLOW} or, for another branch, {_ALL_BRANCHES}"
    raise UsageError(f"{flag}: {revision!r} names no commit of this repository{advice}")


def first_parent(root: Path, commit: str) -> str | None:
    """None for a root commit. The commit's own text is read, since a shallow clone shows its oldest as a root."""
    headers = git.run(root, "cat-file", "commit", commit).partition(b"\n\n")[0].split(b"\n")
    parent = next((line.split()[1].decode() for line in headers if line.startswith(b"parent ")), None)
    if parent and not find(root, parent):
        raise UsageError(f"the clone is shallow and lacks the parent of {commit[:12]}; run `git fetch --deepen=1`")
    return parent


def merge_base(root: Path, base: str) -> str:
    theirs, ours = resolve(root, base, "--diff"), resolve(root, "HEAD", "--diff")
    found = git.ask(root, "merge-base", theirs, ours)
    if found is None:
        if _is_shallow(root):
            raise UsageError(f"the clone is shallow and lacks the merge base with {base!r}; run {_UNSHALLOW}")
        raise UsageError(f"--diff: {base!r} and HEAD have no commit in common")
    # Where either line of history is cut off, a later commit in common may lie behind the cut.
    is_doubtful = found not in (theirs, ours) and _is_shallow(root)
    if is_doubtful and git.ask(root, "rev-list", "--max-parents=0", theirs, ours, f"^{found}", "--"):
        raise UsageError(f"the clone is shallow, so the merge base with {base!r} may be wrong; run {_UNSHALLOW}")
    return found


def _is_shallow(root: Path) -> bool:
    return git.ask(root, "rev-parse", "--is-shallow-repository") == "true"
