"""From a file of each format to its curve."""

import zipfile
from functools import partial

import numpy as np
import pyreadstat
from generated import study
from measure import ms, seconds

import rocwise as rw

SIZES = 500, 5000, 50_000
ODS = "application/vnd.oasis.opendocument.spreadsheet"
SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "manifest")
)


def write_ods(frame, path):
    """Written directly, as odfpy would take a minute."""

    def cell(value):
        if isinstance(value, str):
            return f'<table:table-cell office:value-type="string"><text:p>{value}</text:p></table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    table = "".join(
        f"<table:table-row>{''.join(map(cell, row))}</table:table-row>"
        for row in [frame.columns, *frame.rows()]
    )
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", ODS)
        file.writestr("META-INF/manifest.xml", f"<manifest:manifest {SPACES}></manifest:manifest>")
        file.writestr(
            "content.xml",
            f'<office:document-content {SPACES}><office:body><office:spreadsheet><table:table table:name="data">{table}</table:table></office:spreadsheet></office:body></office:document-content>',
        )


def write_turkish(frame, path):
    text = frame.write_csv(separator=";", decimal_comma=True).replace("south", "güneydoğu")
    path.write_text(text, "cp1254")


WRITERS = {
    ("CSV", "csv"): lambda frame, path: frame.write_csv(path),
    ("CSV, decimal commas, cp1254", "csv"): write_turkish,
    ("Excel", "xlsx"): lambda frame, path: frame.write_excel(path),
    ("OpenDocument", "ods"): write_ods,
    ("SPSS", "sav"): lambda frame, path: pyreadstat.write_sav(frame.to_pandas(), path),
    ("Stata", "dta"): lambda frame, path: pyreadstat.write_dta(frame.to_pandas(), path),
    ("SAS transport", "xpt"): lambda frame, path: pyreadstat.write_xport(frame.to_pandas(), path),
    ("Parquet", "parquet"): lambda frame, path: frame.write_parquet(path),
}


def rows(folder):
    yield "File", *(f"{n:,} rows" for n in SIZES)
    for (name, suffix), write in WRITERS.items():
        times = []
        for n in SIZES:
            write(frame := study(n), path := folder / f"study.{suffix}")
            read = partial(rw.auc, "ill", "a", data=path)
            np.testing.assert_allclose(read(), rw.auc(frame["ill"], frame["a"]))
            times.append(ms(seconds(read, 0.1)))
        yield name, *times
