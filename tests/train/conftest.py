from functools import cache

import pytest
from support.training import tiny_hub


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    import torch

    # Tiny products are slower on several threads.
    torch.set_num_threads(1)
    return cache(lambda kind: tiny_hub(tmp_path_factory.mktemp(kind), kind))


@pytest.fixture
def own_models(tmp_path, monkeypatch):
    """Trained models are prepared in the test's folder, not in the user's cache."""
    monkeypatch.setenv("POSTEDIT_MODELS", str(tmp_path / "prepared"))
    monkeypatch.chdir(tmp_path)
