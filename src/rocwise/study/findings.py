"""The results of a study: plain values and coded notes, with no words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from rocwise.data.source import DataFile
from rocwise.stats.accuracy import Accuracy
from rocwise.stats.curve import Curve
from rocwise.stats.cutoff import Cutoff
from rocwise.stats.descriptives import MannWhitney, Quartiles
from rocwise.stats.estimate import Estimate
from rocwise.stats.validation import CutoffValidation
from rocwise.study.plan import Plan, TablePlan


@dataclass(frozen=True)
class Note:
    """Something that could mislead. `about` is the marker concerned, if there is one."""

    code: str
    values: Mapping[str, object] = field(default_factory=dict)
    about: "MarkerFindings | None" = field(default=None, repr=False)


@dataclass(frozen=True, eq=False, kw_only=True)
class MarkerFindings:
    name: str
    label: str
    group: str | None = None
    curve: Curve
    dropped: Mapping[str, int]
    #: The number of gaps filled, and the median that filled them.
    imputed: tuple[int, float] | None = None
    quartiles: tuple[Quartiles, Quartiles]
    auc: Estimate
    grade: str
    mann_whitney: MannWhitney
    ks: float
    #: The AUC as each other program would print it.
    peers: Mapping[str, Estimate]
    cutoff: Cutoff | None
    validation: CutoffValidation | None

    @property
    def cutoff_source(self) -> str:
        return "criterion" if self.cutoff and self.cutoff.criterion else "given"


@dataclass(frozen=True)
class Classes:
    """The outcome column, and which of its levels were taken as what."""

    outcome: str
    positive: str
    negatives: tuple[str, ...]


@dataclass(frozen=True)
class Source:
    """The data, and how they were read."""

    file: DataFile | None
    n_rows: int
    details: Mapping[str, str]
    sheets: tuple[str, ...]


@dataclass(frozen=True, eq=False, kw_only=True)
class Findings:
    plan: Plan
    source: Source
    classes: Classes
    markers: tuple[MarkerFindings, ...]
    notes: tuple[Note, ...]


@dataclass(frozen=True, eq=False)
class TableFindings:
    plan: TablePlan
    accuracy: Accuracy
    notes: tuple[Note, ...]
