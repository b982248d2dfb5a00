"""Seeded edits to a generated application, whose flows are known from how it is built."""

import os
import re
from dataclasses import dataclass, field
from random import Random

import pytest

from changes import programs

SEEDS = range(int(os.environ.get("PROPERTY_SEED", "1")), int(os.environ.get("PROPERTY_SEED", "1")) + 2)
STEPS = int(os.environ.get("PROPERTY_STEPS", "6"))
SINKS = {"command-injection": 'os.system("s{} " + word)', "code-injection": 'eval("s{} " + word)'}
HEAD = programs.HEAD.replace("import tools", "from checks import *\nfrom tools import *")


@dataclass
class Route:
    number: int
    file: str
    guard: str | None
    sink: int
    """Under 3, that of a shared helper."""
    rule: str
    name: str = ""


@dataclass
class Application:
    random: Random
    routes: list[Route] = field(default_factory=list)
    strict: dict[str, bool] = field(default_factory=lambda: {"is_word": True, "is_code": True})
    files: list[str] = field(default_factory=lambda: ["a.py", "b.py"])
    padding: int = 0
    made: int = 10

    def mutate(self):
        random = self.random
        action = random.choice(["add", "add", "guard", "guard", "helper", "drop", "move", "name", "file", "order"])
        route, self.made = random.choice(self.routes or [None]), self.made + 1
        guard = random.choice([None, "inline", *self.strict])
        if action == "add" or route is None:
            sink = random.choice([0, 1, 2, self.made])
            rule = list(SINKS)[sink % 2]
            self.routes.insert(0, Route(self.made, random.choice(self.files), guard, sink, rule, f"view{self.made}"))
        elif action == "guard":
            route.guard = guard
        elif action == "helper":
            self.strict[random.choice(list(self.strict))] ^= True
        elif action == "drop":
            self.routes.remove(route)
        elif action == "move":
            route.file = random.choice(self.files)
        elif action == "name":
            route.name = f"view{self.made}"
        elif action == "file":
            old, self.files[0] = self.files[0], f"m{self.made}.py"
            for each in self.routes:
                each.file = self.files[0] if each.file == old else each.file
        else:
            random.shuffle(self.routes)
            self.padding = random.randrange(4)

    def save(self, repo):
        for file in repo.folder.glob("*.py"):
            file.unlink()
        tests = {True: "word.isalnum()", False: "len(word) < 99"}
        helpers = (f"def tool{n}(word):\n    {list(SINKS.values())[n % 2].format(n)}\n" for n in range(3))
        files = {
            "checks.py": "".join(f"def {name}(word):\n    return {tests[on]}\n" for name, on in self.strict.items()),
            "tools.py": "import os\n" + "\n" * self.padding + "".join(helpers),
        }
        for name in self.files:
            files[name] = "#\n" * self.padding + HEAD + "".join(map(code, (r for r in self.routes if r.file == name)))
        repo.write(files)

    def flows(self):
        live = (route for route in self.routes if not self.strict.get(route.guard, route.guard))
        return {(route.rule, route.number, route.sink) for route in live}


def code(route):
    test = "word.isalnum()" if route.guard == "inline" else f"{route.guard}(word)"
    guard = f"    if not {test}:\n        abort(400)\n" if route.guard else ""
    sink = f"tool{route.sink}(word)" if route.sink < 3 else SINKS[route.rule].format(route.sink)
    heading = f'\n@app.route("/r{route.number}")\ndef {route.name}():\n'
    return f'{heading}    word = request.args["q{route.number}"]\n{guard}    {sink}\n'


def flow_of(finding):
    source, sink = (finding["flow"][end]["location"]["text"] for end in (0, -1))
    return finding["rule"], int(re.search(r'"q(\d+)', source)[1]), int(re.search(r'"s(\d+)', sink)[1])


def without_times(report):
    return report | {"stages": [stage | {"seconds": 0} for stage in report["stages"]]}


def started(repo, seed):
    application = Application(Random(seed))
    for _ in range(15):
        application.mutate()
    application.save(repo)
    repo.commit()
    return application


@pytest.mark.parametrize("seed", SEEDS)
def test_a_diff_scan_reports_exactly_the_new_flows(repo, either_scope, seed):
    application = started(repo, seed)
    for _ in range(STEPS):
        before = application.flows()
        for _ in range(application.random.randint(1, 3)):
            application.mutate()
        application.save(repo)
        after, full = application.flows(), repo.scan("--no-cache")["findings"]
        assert set(map(flow_of, full)) <= after
        assert sum(len(finding["fingerprints"]["sources"]) for finding in full) == len(after)

        report = repo.scan("--diff", "HEAD")
        reported = list(map(flow_of, report["findings"]))
        assert set(reported) <= after - before
        assert sorted(sink for *_, sink in reported) == sorted({sink for *_, sink in after - before})
        assert report["change"]["fixed"] == len({sink for *_, sink in before} - {sink for *_, sink in after})
        repo.commit()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_cached_scan_equals_a_fresh_one(repo, seed):
    application = started(repo, seed)
    for _ in range(STEPS):
        if application.random.random() < 0.7:
            application.mutate()
        application.save(repo)
        for mode in ((), ("--diff", "HEAD")):
            assert without_times(repo.scan(*mode)) == without_times(repo.scan(*mode, "--no-cache"))
        if application.random.random() < 0.3:
            repo.commit()
