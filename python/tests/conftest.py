"""The tests run against the installed wheel, and take the program's own commands as their oracle."""

import warnings
from collections.abc import Iterator

import pytest

import triplescore


@pytest.fixture(scope="session")
def model(tmp_path_factory: pytest.TempPathFactory) -> Iterator[triplescore.Model]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        trained = triplescore.train(None, tmp_path_factory.mktemp("a model") / "sample", folds=2)
    with trained:
        yield trained
