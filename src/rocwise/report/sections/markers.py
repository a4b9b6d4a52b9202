"""What the sections about markers share."""

from collections.abc import Sequence

from rocwise.report.document import Column, Scope, column
from rocwise.report.writer import Writer
from rocwise.study.findings import MarkerFindings


def identity_columns(markers: Sequence[MarkerFindings], w: Writer) -> list[Column]:
    return [
        column(
            "marker",
            w.say("Marker"),
            (w.bracketed(w.label(marker), marker.unit) for marker in markers),
        ),
        column("group", w.say("Group"), (marker.group for marker in markers)),
    ]


def scope_of(marker: MarkerFindings) -> Scope:
    return {"marker": marker.name} | ({} if marker.group is None else {"group": marker.group})
