"""A few samples, written for these tests, in each data set's format."""

import csv
import difflib
import json

NAMES = ["name", "title", "path", "host", "user", "token", "label", "query", "reply", "field", "entry", "value"]
PROJECTS = ["alpha", "beta-2.6", "beta", "gamma", "delta", "omega"]


def flawed(name):
    return f"int set_{name}(const char *{name})\n{{\n    char copy[16];\n\n    strcpy(copy, {name});\n    return use(copy);\n}}\n"  # noqa: E501


def fixed(name):
    guard = f"    if (strlen({name}) >= sizeof copy)\n        return -1;\n    strlcpy(copy, {name}, sizeof copy);"
    return flawed(name).replace(f"    strcpy(copy, {name});", guard)


def diff(before, after, path="src/set.c"):
    return "".join(difflib.unified_diff(before.splitlines(True), after.splitlines(True), f"a/{path}", f"b/{path}"))


def functions(names=NAMES):
    """As Devign and PrimeVul have them."""
    return [
        {"project": PROJECTS[number % 6], "commit_id": f"{name}-commit", "target": label, "func": write(name)}
        for number, name in enumerate(names)
        for label, write in ((1, flawed), (0, fixed))
    ]


def bigvul(names=NAMES):
    pairs = zip(functions(names), (name for name in names for _ in "ab"), strict=True)
    return [{"func_before": row["func"], "func_after": fixed(name), "vul": row["target"]} for row, name in pairs]


def commits(names=NAMES):
    return [
        {"commit_id": f"{number:07x}{label}", "commit_date": 1e9 - number, "repo": "o___r", "label": label, "diff": d}
        for number, name in enumerate(names)
        for label, d in ((1, diff(fixed(name), flawed(name))), (0, diff(flawed(name), fixed(name))))
    ]


def save(file, rows):
    with open(file, "w", newline="", encoding="utf-8") as stream:
        if str(file).endswith(".csv"):
            writer = csv.DictWriter(stream, rows[0])
            writer.writeheader()
            writer.writerows(rows)
        elif str(file).endswith(".json"):
            json.dump(rows, stream, indent=1)
        else:
            stream.writelines(json.dumps(row) + "\n" for row in rows)
    return file
