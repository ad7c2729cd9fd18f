import os
import socket
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from hypothesis import settings

from postedit import identifier
from postedit.storage import cache_folder

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

MODELS = cache_folder("models")


@pytest.fixture(scope="session", autouse=True)
def shared_models():
    """Prepared encoders take minutes to build, so all tests share the user's."""
    os.environ.setdefault("POSTEDIT_MODELS", str(MODELS))


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test sees the user's settings, keys, ignore list or cached replies."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("POSTEDIT_CACHE", str(home / "cache"))
    monkeypatch.setenv("POSTEDIT_CONFIG", str(home / "config"))
    for name in ("OPENAI_API_KEY", "OPENAI_BASE_URL", "OLLAMA_HOST"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def examples():
    return Path(__file__).parent.parent / "examples"


@pytest.fixture
def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@pytest.fixture
def run_command(tmp_path):
    """Run the real program in the test's folder."""

    def run(*arguments, **options):
        command = [sys.executable, "-m", "postedit", *map(str, arguments)]
        return subprocess.run(
            command, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=600, **options
        )

    return run


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


def pytest_sessionfinish(session):
    skipped = session.config.pluginmanager.get_plugin("terminalreporter").stats.get("skipped")
    if skipped and session.config.getoption("--no-skips"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(params=[("pycld2", identifier.Cld2), ("py3langid", identifier.Langid)])
def each_identifier(request, monkeypatch):
    """The test runs once with each language identifier."""
    library, backend = request.param
    pytest.importorskip(library)
    monkeypatch.setattr(identifier, "installed", cache(backend))
