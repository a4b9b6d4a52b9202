"""The one exception that rocwise raises for a user's mistake."""

from collections.abc import Collection


class InputError(ValueError):
    """Data or options that cannot be analysed.

    It holds a `code` and the `values` involved, and gets its words where it is shown.
    """

    def __init__(self, code: str, /, **values: object) -> None:
        super().__init__(code)
        self.code = code
        self.values = values

    def __str__(self) -> str:
        from rocwise.text.errors import ERRORS
        from rocwise.text.words import Words, python_option

        return Words(spell_option=python_option).message(ERRORS[self.code], self.values)


def require_choice(option: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise InputError("unknown_choice", option=option, value=value, choices=list(choices))


def require_between(option: str, value: float, low: float = 0, high: float = 1) -> None:
    if not low < value < high:
        raise InputError("out_of_range", option=option, value=value, low=low, high=high)
