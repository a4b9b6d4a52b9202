from functools import cache
from pathlib import Path

import polars as pl
import pytest
from support import require


@pytest.fixture(scope="session")
def shared():
    """The folder of reference data beside the checkout."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    require((folder / "reference").is_dir(), "needs the folder ../shared beside the checkout")
    return folder


@pytest.fixture(scope="session")
def reference(shared):
    """`reference("aSAH")` is shared/reference/aSAH.csv as a polars frame."""

    @cache
    def read(name):
        path = shared / "reference" / f"{name}.csv"
        return pl.read_csv(path, null_values="NA", infer_schema_length=None)

    return lambda name: read(name).clone()
