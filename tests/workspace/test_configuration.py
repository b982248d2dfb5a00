import pytest

from vulnagent.core.errors import UsageError
from vulnagent.core.settings import Settings
from vulnagent.workspace import configuration
from vulnagent.workspace.configuration import load_settings


@pytest.fixture(autouse=True)
def own_folder(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("own")
    monkeypatch.setattr(configuration, "user_config_path", lambda *_, **__: folder)
    return folder


def test_with_nothing_set_the_defaults_hold(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[not toml")
    assert load_settings([tmp_path]) == Settings()


def test_later_layers_win_key_by_key(tmp_path, own_folder):
    (own_folder / "vulnagent.toml").write_text("k = 1\nb = 1\njobs = 1\n[stages]\nmemory = false\n")
    (tmp_path / "pyproject.toml").write_text("[tool.vulnagent]\nB = 2\njobs = 2\nstages.fusion = false\n")
    settings = load_settings([tmp_path], {"jobs": 3}, ["stages.context=false"])
    assert (settings.k, settings.b, settings.jobs) == (1, 2, 3)
    assert settings.stages.model_dump(exclude_defaults=True).keys() == {"memory", "fusion", "context"}


def test_set_reaches_every_kind_of_setting(tmp_path):
    settings = load_settings([tmp_path], {}, ["K=3", "tau-high=0.9", "weights.w1=0.2", "disable=a, b"])
    assert (settings.k, settings.tau_high, settings.weights.w1, settings.disable) == (3, 0.9, 0.2, ("a", "b"))


def test_our_own_file_outranks_pyproject_and_may_have_a_bom_and_crlf(tmp_path):
    (tmp_path / "pyproject.toml").write_text("[tool.vulnagent]\nk = 2\n")
    (tmp_path / "vulnagent.toml").write_bytes(b"\xef\xbb\xbfb = 3\r\nlibraries = ['ours.yaml']\r\n")
    settings = load_settings([tmp_path])
    assert (settings.k, settings.b, settings.libraries) == (8, 3, (tmp_path / "ours.yaml",))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("exlude = []", "unknown setting 'exlude'; did you mean 'exclude'?"),
        ("sceptic = false", "did you mean 'agents.sceptic'?"),
        ("[agents]\nskeptic = false", "did you mean 'agents.sceptic'?"),
        ("k = 0", "k: should be greater than or equal to 1 (got 0)"),
        ("exclude = 3", "exclude: should be a valid list"),
        ("libraries = [3]", "libraries: "),
        ("tau_low = 0.9", "tau_low must not exceed tau_high"),
        ("k = ", "not valid TOML"),
        ("root = '/'", "may not set it"),
        ("libraries = ['../x.yaml']", "outside the root"),
    ],
)
def test_a_fault_is_one_line_that_names_the_file(tmp_path, content, message):
    (tmp_path / "vulnagent.toml").write_text(content)
    with pytest.raises(UsageError) as raised:
        load_settings([tmp_path])
    (line,) = str(raised.value).splitlines()
    assert line.startswith(f"{tmp_path / 'vulnagent.toml'}: ")
    assert message in line


@pytest.mark.parametrize("assignment", ["k", "k=many", "stages=false", "nope=1", "weights.w1=nan"])
def test_a_bad_assignment_names_the_flag(tmp_path, assignment):
    with pytest.raises(UsageError, match=r"^--set: "):
        load_settings([tmp_path], {}, [assignment])
