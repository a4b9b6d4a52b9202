import shutil
import subprocess

import openpyxl
import polars as pl
import pytest
from support import binormal, require, rows_of

import rocwise as rw

NAMES = ["=1+1", "{=SUM(A1)}", "@x", "a/b:[c]'", "http://x.y"]


@pytest.fixture
def data():
    truth, scores = rows_of(*binormal(3, 60, 80, decimals=2))
    return {"ill": truth, "x": scores, **dict.fromkeys(NAMES, scores)}


def test_numbers_are_numbers_and_the_coordinates_are_whole(data, tmp_path):
    report = rw.analyze(data, outcome="ill", markers="x", n_resamples=50)
    workbook = openpyxl.load_workbook(report.save(tmp_path / "r.xlsx")[0])
    (marker,) = report.to_dict()["markers"]
    auc, cutoff = marker["auc"], marker["cutoff"]
    expected = ["x", auc["estimate"], auc["low"], auc["high"], auc["p"], ">=", cutoff["value"]]
    assert [cell.value for cell in workbook.worksheets[0][4]][:7] == pytest.approx(expected)
    coordinates = next(sheet for sheet in workbook if "Coordinates" in sheet.title)
    assert sum(row[0].value in (">=", ">") for row in coordinates) == len(set(data["x"])) + 1


def test_names_are_never_formulas(data, tmp_path):
    report = rw.analyze(data, outcome="ill", markers=NAMES, n_resamples=0)
    workbook = openpyxl.load_workbook(report.save(tmp_path / "r.xlsx")[0])
    cells = [row[0] for row in workbook.worksheets[0][4:8]]
    assert [(cell.value, cell.data_type, cell.hyperlink) for cell in cells] == [
        (name, "s", None) for name in NAMES
    ]
    report.save(tmp_path / "s.csv", table="summary")
    assert pl.read_csv(tmp_path / "s.csv")["marker"].to_list() == [
        "'=1+1",
        NAMES[1],
        "'@x",
        *NAMES[3:],
    ]


def test_the_calculators_recompute_in_libreoffice(data, tmp_path):
    require(shutil.which("soffice"), "needs LibreOffice")
    words = ["low", "middle", "high"]
    data["word"] = [words[(score > 0) + (score > 1)] for score in map(float, data["x"])]
    options = {
        "outcome": "ill",
        "markers": ["x", "@x", "word"],
        "lower": "@x",
        "order": {"word": words},
        "n_resamples": 0,
    }
    workbook = openpyxl.load_workbook(rw.analyze(data, **options).save(tmp_path / "r.xlsx")[0])
    typed = {"x": 0.37, "@x": -0.2, "word": "high"}
    for sheet, cutoff in zip(workbook.worksheets[1:], typed.values(), strict=False):
        sheet["C4"], sheet["C5"] = cutoff, 0.05
    workbook.save(tmp_path / "typed.xlsx")
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    convert = ["--headless", "--convert-to", "xlsx", "--outdir", "done", "typed.xlsx"]
    subprocess.run(["soffice", profile, *convert], cwd=tmp_path, check=True, capture_output=True)
    sheets = openpyxl.load_workbook(tmp_path / "done" / "typed.xlsx", data_only=True).worksheets[1:]
    expected = rw.analyze(data, **options, cutoff=typed, prevalence=0.05).findings.markers
    for sheet, marker in zip(sheets, expected, strict=False):
        assert tuple(sheet[cell].value for cell in ("B8", "B9", "C8", "C9")) == marker.cutoff.counts
        measures = [float(each) for each in marker.cutoff.measures.values()]
        assert [row[0].value for row in sheet["B13:B26"]] == pytest.approx(measures)
