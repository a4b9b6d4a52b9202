"""What the command line prints and saves."""

import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from rich.console import Console

from rocwise.errors import InputError
from rocwise.report.formats.terminal import PIPE_WIDTH, inert, show
from rocwise.report.report import Report
from rocwise.report.saving import check_outputs
from rocwise.text.words import Words


def deliver(
    analyse: Callable[[], Report[Any]], arguments: Namespace, inputs: Sequence[Path]
) -> None:
    check_outputs(arguments.out, inputs, arguments.figure, arguments.table)
    report = analyse()
    saved = report.save(*arguments.out, figure=arguments.figure, table=arguments.table)
    if arguments.json:
        print(report.to_json())
    else:
        show(report.document, Console(width=None if sys.stdout.isatty() else PIPE_WIDTH))
    sys.stdout.flush()
    for file in saved:
        tell(report.writer.say("Saved {file}", file=file))


def complain(error: InputError) -> None:
    words = Words()
    tell(words.say("Error: {message}", message=error.message(words)))


def tell(text: str) -> None:
    print(inert(text), file=sys.stderr)
