"""A cutoff: its rule, its 2x2 table and every measure."""

from dataclasses import dataclass

from rocwise.stats.accuracy import Accuracy
from rocwise.stats.rules import Rule


@dataclass(frozen=True, repr=False)
class Cutoff(Accuracy):
    """`criterion` chose it, or is None where it was given. `tied` has every equally good rule."""

    rule: Rule
    criterion: str | None = None
    tied: tuple[Rule, ...] = ()

    @property
    def operator(self) -> str:
        return self.rule.operator

    @property
    def value(self) -> float:
        return self.rule.value

    @property
    def midpoint(self) -> float:
        return self.rule.midpoint

    def __repr__(self) -> str:
        return f"Cutoff {self.rule!r} ({self.criterion or 'given'}): {super().__repr__()}"
