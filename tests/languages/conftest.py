import pytest

import vulnagent


@pytest.fixture
def scan(project, write):
    """Writes the files, and gives the report on them."""

    def scan(files):
        for name, text in files.items():
            write(name, text)
        return vulnagent.scan(project, settings=vulnagent.Settings(root=project, jobs=1, cache=False))

    return scan
