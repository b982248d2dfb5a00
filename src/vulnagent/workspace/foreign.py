"""Tells the code that a project installs, copies or builds from the code that it writes.

Generated source, such as protobuf's or sqlc's, is the project's own: it is compiled into the program, and input flows
through it.
"""

from __future__ import annotations

import re
from collections.abc import Callable

NEVER_SOURCE = {".git", ".hg", ".svn", ".bzr", ".jj", "__pycache__"}
INSTALLED = {"site-packages", "dist-packages", "node_modules", "bower_components", "jspm_packages", ".yarn"}
_FRAMEWORK_OUTPUT = {".next", ".nuxt", ".svelte-kit", ".angular", ".parcel-cache", ".docusaurus"}
_VENDOR_LISTS = ("modules.txt", "autoload.php")
"""Go and Composer write these."""
_GRADLE: list[tuple[str, ...]] = [("build.gradle",), ("build.gradle.kts",)]
_BUILT_FROM: dict[str, list[tuple[str, ...]]] = {
    "dist": [("package.json", "src")],
    "target": [("pom.xml",)],
    "build": _GRADLE,
}
"""What stands beside a folder that a build fills."""

_SCRIPTS = (".js", ".mjs", ".cjs")
_COPIED = re.compile(r"(?:^|/)(?:vendors?|third[_-]?party)/")
_PACKED_NAME = re.compile(r"\.min\.\w+$|[.-](?:min|bundle|chunk)\.[cm]?js$")
_BUNDLER = re.compile(r"(?m)^(?:/\*{6}/)?\s*(?:function __webpack_require__\(|var __commonJS = )")
_RELEASE_BANNER = re.compile(r"(?s)\s*/\*(?=!|.{0,400}?@(?:license|preserve))(?:(?!\*/).){0,400}?\bv?\d+\.\d+\.\d+")
_SMALLEST_LIBRARY = 20_000
"""In characters. A smaller file with a release's banner may well be a package's own source."""
_LONG_LINE, _LONG_SCRIPT_LINE, _SMALLEST_MINIFIED_SCRIPT = 1000, 250, 5000
_CHARACTERS_PER_STATEMENT = 50


def why_not_folder(folder: str, exists: Callable[[str], bool]) -> str | None:
    """The folder's path ends in a slash. `exists` is asked about files and folders, without one."""
    above, slash, name = folder[:-1].rpartition("/")
    if name in INSTALLED or (name == "vendor" and any(exists(folder + each) for each in _VENDOR_LISTS)):
        return "installed packages"
    is_built = any(all(exists(above + slash + each) for each in sources) for sources in _BUILT_FROM.get(name, ()))
    if is_built or name in _FRAMEWORK_OUTPUT:
        return "build output"
    return "a virtual environment" if exists(f"{folder}pyvenv.cfg") else None


def why_not_path(path: str) -> str | None:
    """Copied code in other languages is analysed, since the project's own calls it. A page only links to a script."""
    return "a copy of a library" if path.lower().endswith(_SCRIPTS) and _COPIED.search(path) else None


def why_not_text(text: str, path: str) -> str | None:
    is_script = path.lower().endswith(_SCRIPTS)
    if _PACKED_NAME.search(path.lower()) or _is_minified(text, is_script):
        return "minified"
    if is_script and ("__webpack_require__" in text or "__commonJS" in text) and _BUNDLER.search(text):
        return "a bundle"
    if is_script and len(text) > _SMALLEST_LIBRARY and _RELEASE_BANNER.match(text):
        return "a copy of a library"
    return None


def _is_minified(text: str, is_script: bool) -> bool:
    """Long lines packed with statements or tags. One long literal in ordinary code is not that."""
    lines = max(text.count("\n"), 1)
    if is_script and len(text) > max(lines * _LONG_SCRIPT_LINE, _SMALLEST_MINIFIED_SCRIPT):  # some tools wrap lines
        return (text.count(";") + text.count("(")) * _CHARACTERS_PER_STATEMENT > len(text)
    least = lines * _LONG_LINE
    return len(text) > least and (text.count(";") + text.count("><")) * _CHARACTERS_PER_STATEMENT > least
