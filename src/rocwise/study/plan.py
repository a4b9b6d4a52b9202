"""What to analyse and how. The library, the command line and every other interface build this."""

from collections.abc import Mapping
from dataclasses import MISSING, dataclass
from typing import Any, Literal

from rocwise.stats import choices
from rocwise.study.options import Options, option
from rocwise.text.words import mark

QUESTION = mark("Question")
AREA = mark("Area under the curve")
CUTOFF = mark("Cutoff")
INFERENCE = mark("Intervals and resampling")
COUNTS = mark("Counts")
READING = mark("Reading the data")


@dataclass(frozen=True, kw_only=True)
class ReadPlan(Options):
    """How to read the data, where the file itself leaves doubt."""

    sheet: str | None = option(
        None, READING, mark("Sheet"), mark("The workbook's sheet, by name or number."), takes="NAME"
    )
    header_row: int | None = option(
        None,
        READING,
        mark("Header row"),
        mark("The number of the row that holds the column names."),
        between=(0, 1_000_000),
    )
    encoding: str | None = option(
        None,
        READING,
        mark("Encoding"),
        mark("The file's text encoding, such as utf-8, cp1254, gbk or cp949."),
        takes="NAME",
    )
    delimiter: Literal["comma", "semicolon", "tab", "pipe", "space"] | None = option(
        None,
        READING,
        mark("Delimiter"),
        mark("What separates the values in a text file."),
        aliases={
            ",": "comma",
            ";": "semicolon",
            "\t": "tab",
            "\\t": "tab",
            "|": "pipe",
            " ": "space",
        },
    )
    decimal: Literal["point", "comma"] | None = option(
        None,
        READING,
        mark("Decimal mark"),
        mark("Settles numbers such as 1,234 that can be read in two ways."),
        aliases={".": "point", "dot": "point", ",": "comma"},
    )
    missing: tuple[str, ...] = option(
        (),
        READING,
        mark("Missing codes"),
        mark("A value that means missing in any column, such as 999."),
        takes="VALUE",
    )
    keep_user_missing: bool = option(
        False,
        READING,
        mark("Keep user-missing values"),
        mark("Analyse the values that an SPSS, Stata or SAS file declares missing."),
    )

    @property
    def columns(self) -> list[str]:
        """The columns that the plan needs."""
        return []


@dataclass(frozen=True, kw_only=True)
class MeasureOptions(Options):
    """What an analysis and the 2x2 calculator have in common."""

    prevalence: float | None = option(
        None,
        CUTOFF,
        mark("Prevalence"),
        mark("Give predictive values for a population with this prevalence, such as 0.05."),
        between=(0, 1),
    )
    confidence_level: float = option(
        0.95,
        INFERENCE,
        mark("Confidence level"),
        mark("The level of every interval."),
        between=(0, 1),
    )
    proportion_interval: choices.ProportionMethod = option(
        "wilson",
        INFERENCE,
        mark("Interval for proportions"),
        mark("The interval for sensitivity, specificity and other proportions."),
    )

    @property
    def reporting(self) -> dict[str, Any]:
        """These options as keywords for whatever describes a 2x2 table."""
        return {
            name: getattr(self, name)
            for name in ("prevalence", "confidence_level", "proportion_interval")
        }


@dataclass(frozen=True, kw_only=True)
class TablePlan(MeasureOptions):
    """The four counts of a 2x2 table."""

    tp: int = option(
        MISSING, COUNTS, mark("True positives"), mark("With the condition, and test positive.")
    )
    fn: int = option(
        MISSING, COUNTS, mark("False negatives"), mark("With the condition, but test negative.")
    )
    fp: int = option(
        MISSING, COUNTS, mark("False positives"), mark("Without the condition, but test positive.")
    )
    tn: int = option(
        MISSING, COUNTS, mark("True negatives"), mark("Without the condition, and test negative.")
    )


@dataclass(frozen=True, kw_only=True)
class Plan(ReadPlan, MeasureOptions):
    """An analysis of markers against an outcome. `Plan.declared()` describes every option."""

    outcome: str = option(
        MISSING,
        QUESTION,
        mark("Outcome"),
        mark("The column that holds the true diagnosis."),
        takes="COLUMN",
    )
    positive: str | None = option(
        None,
        QUESTION,
        mark("Positive level"),
        mark(
            "The outcome's level that means the condition is present. Not needed for 0/1, true/false or yes/no."
        ),
        takes="LEVEL",
    )
    markers: tuple[str, ...] = option(
        MISSING, QUESTION, mark("Markers"), mark("A column of test scores."), takes="COLUMN"
    )
    negative: str | None = option(
        None,
        QUESTION,
        mark("Negative level"),
        mark("The outcome's control level. Rows with any other level are left out."),
        takes="LEVEL",
    )
    versus_rest: bool = option(
        False,
        QUESTION,
        mark("Against all other levels"),
        mark("Count every level but the positive one as a control."),
    )
    direction: choices.DirectionChoice = option(
        "higher",
        QUESTION,
        mark("Direction"),
        mark(
            "Which scores suggest the condition. Choosing it from the data flatters a weak marker."
        ),
    )
    lower: tuple[str, ...] = option(
        (),
        QUESTION,
        mark("Lower is positive"),
        mark("A marker whose lower scores suggest the condition."),
        takes="MARKER",
    )
    weight: str | None = option(
        None,
        QUESTION,
        mark("Weight"),
        mark("A column with the number of subjects that each row stands for."),
        takes="COLUMN",
    )

    order: Mapping[str, str] = option(
        {},
        QUESTION,
        mark("Order of levels"),
        mark("The levels of a marker in words, lowest first: mild,moderate,severe."),
        takes="[MARKER=]LEVEL,LEVEL",
    )
    impute: Literal["median"] | None = option(
        None,
        READING,
        mark("Imputation"),
        mark("Fill each marker's gaps with its median. The outcome is never filled."),
    )

    interval: choices.IntervalMethod | None = option(
        None,
        AREA,
        mark("AUC interval"),
        mark("By default the logit interval, or Newcombe's for small samples and extreme areas."),
    )
    se: choices.SeMethod | None = option(
        None, AREA, mark("Standard error"), mark("The AUC's standard error; by default DeLong's.")
    )
    grade_scale: choices.GradeScale = option(
        "hosmer", AREA, mark("Grading scale"), mark("The scale that puts an AUC into words.")
    )
    like: choices.Peer | None = option(
        None,
        AREA,
        mark("Match another program"),
        mark("Follow every convention of SPSS or pROC, to get the same digits."),
    )

    cutoff: Mapping[str, str] = option(
        {},
        CUTOFF,
        mark("Given cutoff"),
        mark("A cutoff fixed in advance, in place of the search."),
        takes="[MARKER=]VALUE",
    )
    strict: bool = option(
        False, CUTOFF, mark("Strict rule"), mark("State cutoffs with > or <, not with ≥ or ≤.")
    )

    n_resamples: int = option(
        1000,
        INFERENCE,
        mark("Resamples"),
        mark("The number of bootstrap resamples. 0 turns resampling off."),
        between=(-1, choices.MOST_RESAMPLES + 1),
    )
    seed: int = option(
        0,
        INFERENCE,
        mark("Seed"),
        mark("The same seed gives the same resamples."),
        between=(-1, 2**32),
    )

    @property
    def columns(self) -> list[str]:
        named = [self.outcome, *self.markers, self.weight]
        return list(dict.fromkeys(name for name in named if name is not None))

    @property
    def se_method(self) -> choices.SeMethod:
        return self.se or ("hanley-mcneil" if self.like == "spss" else "delong")

    @property
    def interval_method(self) -> choices.IntervalMethod:
        return self.interval or ("wald" if self.like else "auto")

    def direction_of(self, marker: str) -> choices.DirectionChoice:
        return "lower" if marker in self.lower else self.direction
