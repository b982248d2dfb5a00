"""Rewrites a Python program at random. All but `damage` keep its meaning, and `rename` and `extract` its lines."""

import ast
import builtins
import io
import re
import tokenize
from collections import Counter

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_BOUND_TO_ITS_FUNCTION = (ast.Await, ast.Yield, ast.YieldFrom, ast.NamedExpr)
_MEANINGFUL = re.compile(
    r"pass|pwd|token|secret|key|salt|nonce|otp|hash|digest|sig|cred|auth|admin|role|perm|owner|user|account|login"
    r"|session|request|environ|cache|etag|checksum|code|pin|lock|check|verif|valid|require|allow|(^|_)(id|pk)$"
    r"|^(self|cls|_)$",
    re.IGNORECASE,
)
_COMMENTS = ("  # as agreed", "  # it's fine", '  # see "notes" (part 2)')


def rename(text, random, elsewhere):
    """Gives neutral names to locals, and to the helpers and their parameters that `elsewhere` does not mention."""
    tree = ast.parse(text)
    nodes = list(ast.walk(tree))
    called = Counter(_name(node.func) for node in nodes if isinstance(node, ast.Call))
    mentioned = Counter(_name(node) for node in nodes if isinstance(node, ast.Name))
    helpers = [
        node
        for node in tree.body
        if isinstance(node, FUNCTIONS)
        and not node.decorator_list
        and 0 < called[node.name] == mentioned[node.name]
        and node.name not in elsewhere
    ]
    own = {*helpers, *(parameter for helper in helpers for parameter in ast.walk(helper.args))}
    inner = {name for node in nodes if isinstance(node, FUNCTIONS) for name in _locals(node)}
    outer = {name for node in nodes if isinstance(node, ast.Module | ast.ClassDef) for name in _assigned_in(node)}
    # A name that is also a keyword, an attribute, an import or a word of a string may be looked up by its spelling.
    fixed = {word for node in nodes if node not in own for word in _spelled(node)}
    names = (inner | {helper.name for helper in helpers}) - outer - fixed - set(dir(builtins))
    names = sorted(name for name in names if not _MEANINGFUL.search(name))
    numbers = dict(zip(names, random.sample(range(1000), len(names)), strict=True))
    fresh = {name: f"{'_' * name.startswith('_')}v{number}" for name, number in numbers.items()}

    edits = []
    for node in nodes:
        if isinstance(node, ast.Name | ast.arg) and (name := _name(node)) in fresh:
            edits.append((node.lineno, node.col_offset, len(name), fresh[name]))
        elif node in helpers and node.name in fresh:
            start = len("def " if isinstance(node, ast.FunctionDef) else "async def ")
            edits.append((node.lineno, start, len(node.name), fresh[node.name]))
    return _edited(text, edits)


def reformat(text, random):
    """Adds comments, blank lines and line breaks inside brackets, and swaps quotes."""
    lines, edits, depth, in_f_string = text.split("\n"), [], 0, 0
    for token in _tokens(text):
        kind, word, (line, column) = tokenize.tok_name[token.type], token.string, token.start
        in_f_string += kind.endswith("STRING_START") - kind.endswith("STRING_END")
        if in_f_string:
            continue
        if kind == "OP":
            depth += (word in "([{") - (word in ")]}")
        new = word
        if kind == "OP" and depth and word in "([{,":
            new += random.choice(("", *_COMMENTS)) + "\n        "
        elif kind == "NEWLINE" and word:
            new = random.choice(("", *_COMMENTS)) + "\n\n"
        elif kind == "STRING" and re.fullmatch(r'\w*"[^"\'\n]*"', word):
            new = word.replace('"', "'")
        if new != word and random.random() < 0.5:
            length, new = (0, new[:-1]) if kind == "NEWLINE" else (len(word.encode()), new)
            edits.append((line, len(lines[line - 1][:column].encode()), length, new))
    return _edited(text, edits)


def extract(text, random, wanted):
    """Moves up to three expressions into new functions. `wanted(function)` yields a function's candidates."""
    tree = ast.parse(text)
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    functions = [node for owner in (tree, *classes) for node in owner.body if isinstance(node, FUNCTIONS)]
    movable = {node.lineno: (node, each) for each in functions for node in wanted(each) if _is_movable(node)}
    edits, helpers = [], ""
    for line in random.sample(sorted(movable), min(3, len(movable))):
        node, function = movable[line]
        needed = {_name(each) for each in ast.walk(node)} & _locals(function) - _locals(node)
        call = f"step{line}({', '.join(sorted(needed))})"
        edits.append((line, node.col_offset, node.end_col_offset - node.col_offset, call))
        helpers += f"\n\ndef {call}:\n    return {ast.get_source_segment(text, node)}\n"
    return _edited(text, edits) + helpers


def damage(text, random):
    """Cuts the text short, or deletes some of its tokens."""
    if random.random() < 0.3:
        return text[: random.randrange(len(text) + 1)]
    return re.sub(r"\w+|\S", lambda token: "" if random.random() < 0.02 else token[0], text)


def _tokens(text):
    return tokenize.generate_tokens(io.StringIO(text).readline)


def _name(node):
    return node.arg if isinstance(node, ast.arg) else getattr(node, "id", None)


def _locals(scope):
    names = set()
    for node in ast.walk(scope):
        if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
            names.add(_name(node))
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name.partition(".")[0])
        elif node is not scope and getattr(node, "name", None):
            names.add(node.name)
    return names


def _assigned_in(scope):
    statements = (node for node in scope.body if not isinstance(node, (*FUNCTIONS, ast.ClassDef)))
    return {name for statement in statements for name in _locals(statement)}


def _spelled(node):
    """The words of a node, other than a variable's name."""
    if isinstance(node, ast.Name):
        return []
    values = (value if isinstance(value, list) else [value] for _, value in ast.iter_fields(node))
    return [word for group in values for value in group if isinstance(value, str) for word in re.findall(r"\w+", value)]


def _is_movable(node):
    bound = any(
        isinstance(each, _BOUND_TO_ITS_FUNCTION) or _name(each) in ("super", "locals") for each in ast.walk(node)
    )
    return node.lineno == node.end_lineno and not bound


def _edited(text, edits):
    """Each edit is a line, a byte column, how many bytes to drop, and what to put there."""
    lines = text.encode().split(b"\n")
    for line, column, length, new in sorted(edits, reverse=True):
        lines[line - 1] = lines[line - 1][:column] + new.encode() + lines[line - 1][column + length :]
    return b"\n".join(lines).decode()
