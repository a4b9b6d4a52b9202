"""The names of the methods on offer. Free of NumPy, so that listing them is instant."""

from typing import Literal, TypeAlias

Direction: TypeAlias = Literal["higher", "lower"]
DirectionChoice: TypeAlias = Literal["higher", "lower", "auto"]
IntervalMethod: TypeAlias = Literal["auto", "logit", "newcombe", "wald", "binomial"]
SeMethod: TypeAlias = Literal["delong", "hanley-mcneil", "binegative"]
ProportionMethod: TypeAlias = Literal["wilson", "clopper-pearson"]
GradeScale: TypeAlias = Literal["hosmer", "clinical"]
ComparisonMethod: TypeAlias = Literal["delong", "bootstrap", "venkatraman"]
Alternative: TypeAlias = Literal["two-sided", "greater", "less"]
SelectionMethod: TypeAlias = Literal["enter", "backward", "forward"]
Peer: TypeAlias = Literal["spss", "proc"]

MOST_RESAMPLES = 1_000_000
