"""Writing a finished one-marker analysis in each format."""

from functools import partial

from generated import study
from measure import ms, seconds

import rocwise as rw

SIZES = 100, 1000, 10_000
SUFFIXES = "txt", "md", "json", "csv", "toml", "html", "docx", "pdf", "xlsx", "png", "svg", "tiff"
DATA_SUFFIXES = "csv", "xlsx", "sav"


def times(save, path):
    reports = [rw.analyze(study(n), outcome="ill", markers=["a"]) for n in (50, *SIZES)]
    # The first only loads the format's library.
    return [ms(seconds(partial(save, report, path), 0)) for report in reports][1:]


def rows(folder):
    yield "Output", *(f"{n:,} rows" for n in SIZES)
    for suffix in SUFFIXES:
        yield f"`.{suffix}`", *times(rw.Report.save, folder / f"report.{suffix}")
    for suffix in DATA_SUFFIXES:
        yield f"Data, `.{suffix}`", *times(rw.Report.save_data, folder / f"data.{suffix}")
