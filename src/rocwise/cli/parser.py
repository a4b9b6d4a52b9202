"""The commands and their options. This imports nothing heavy, so that help is instant."""

import argparse
import difflib
from typing import Any

from rocwise import __version__
from rocwise.errors import InputError
from rocwise.examples import EXAMPLES
from rocwise.study.base_plans import ReadPlan
from rocwise.study.options import Option, Options
from rocwise.study.plan import Plan
from rocwise.study.screen_plan import ScreenPlan
from rocwise.study.size_plan import SizePlan
from rocwise.study.table_plan import TablePlan
from rocwise.text.words import command_option

_FILE_HELP = "CSV, Excel, ODS, SPSS, Stata, SAS or Parquet data, one row a subject; - for stdin."
_EXAMPLE = """example:
  rocwise analyze study.csv --outcome diagnosis --positive ill --marker score --out report.html
"""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="rocwise",
        description="ROC curves, cutoffs and diagnostic accuracy, from a data file to a report.",
        epilog=_EXAMPLE,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"rocwise {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def command(name: str, summary: str, usage: str) -> argparse.ArgumentParser:
        return commands.add_parser(
            name,
            help=summary,
            description=summary,
            usage=f"rocwise {name} {usage}",
            prog=f"rocwise {name}",
            allow_abbrev=False,
        )

    analyze = command(
        "analyze",
        "How good is each test, and where is its cutoff?",
        "FILE --outcome COLUMN --marker COLUMN [options]",
    )
    analyze.add_argument("file", metavar="FILE", help=_FILE_HELP)
    _add_options(analyze, Plan)
    _add_outputs(analyze, with_data=True)

    columns = command("columns", "Show how a file is understood.", "FILE [options]")
    columns.add_argument("file", metavar="FILE", help=_FILE_HELP)
    _add_options(columns, ReadPlan)
    _add_outputs(columns)

    screen = command(
        "screen", "Rank thousands of markers by their AUC.", "FILE --outcome COLUMN [options]"
    )
    screen.add_argument("file", metavar="FILE", help=_FILE_HELP)
    _add_options(screen, ScreenPlan)
    _add_outputs(screen)

    table = command(
        "table",
        "Every measure of a test, from four counts.",
        "--tp N --fn N --fp N --tn N [options]",
    )
    _add_options(table, TablePlan)
    _add_outputs(table)

    size = command(
        "size",
        "Plan a study: its subjects, its power or its detectable AUC.",
        "[--auc NUMBER] [options]",
    )
    _add_options(size, SizePlan)
    _add_outputs(size)

    run = command("run", "Repeat the analysis in a saved plan.", "PLAN.toml [options]")
    run.add_argument("plan", metavar="PLAN.toml", help="A plan saved with --out plan.toml.")
    run.add_argument(
        "--data", action=_Once, metavar="FILE", help="Data to use in place of the plan's."
    )
    _add_options(run, Plan)
    _add_outputs(run, with_data=True)

    demo = command("demo", "Analyse an example data set.", "[EXAMPLE] [options]")
    demo.add_argument("example", nargs="?", default="screening", choices=list(EXAMPLES))
    _add_options(demo, Plan)
    _add_outputs(demo, with_data=True)

    app = command(
        "app",
        "Open rocwise in your browser. Your data stay on this computer.",
        "[--port N] [--no-browser]",
    )
    app.add_argument(
        "--port",
        type=int,
        default=8765,
        metavar="N",
        help="Default: 8765, or any free one if it is busy.",
    )
    app.add_argument("--no-browser", action="store_true", help="Only print the address.")
    return parser


def require_understood(arguments: argparse.Namespace, leftovers: list[str]) -> None:
    if twice := getattr(arguments, "given_twice", None):
        raise InputError("given_twice", option=twice)
    for word in leftovers:
        if not word.startswith("--"):
            raise InputError("unexpected_argument", value=word)
        nearest = difflib.get_close_matches(
            word, map(command_option, vars(arguments)), n=1, cutoff=0
        )
        raise InputError("unknown_option", name=word, nearest=nearest[0])


def values_of(arguments: argparse.Namespace, kind: type[Options]) -> dict[str, Any]:
    """The options of this kind that the user gave."""
    return {
        name: value
        for name in kind.declared()
        if (value := getattr(arguments, name, None)) is not None
    }


class _Once(argparse.Action):
    """Notes a second value, where argparse would silently drop the first."""

    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: Any,
        flag: str | None = None,
    ) -> None:
        if getattr(namespace, self.dest) is not None:
            namespace.given_twice = self.dest
        setattr(namespace, self.dest, values)


def _add_options(parser: argparse.ArgumentParser, kind: type[Options]) -> None:
    options = kind.in_reading_order()
    groups = {
        title: parser.add_argument_group(title)
        for title in dict.fromkeys(each.group for each in options)
    }
    for option in options:
        groups[option.group].add_argument(
            command_option(option.name), dest=option.name, help=_help(option), **_shape(option)
        )


def _shape(option: Option) -> dict[str, Any]:
    """argparse only collects text; the plan converts and checks it, as for every interface."""
    if option.kind == "flag":
        return {"action": "store_true", "default": None}
    metavar = option.takes or {"number": "NUMBER", "integer": "N", "choice": "NAME"}.get(
        option.kind, "TEXT"
    )
    return {"action": "append" if option.kind in ("list", "mapping") else _Once, "metavar": metavar}


def _help(option: Option) -> str:
    parts = [option.help]
    if option.choices:
        parts.append(f"One of: {', '.join(option.choices)}.")
    if option.kind in ("list", "mapping"):
        parts.append("May be repeated.")
    elif option.kind != "flag" and not option.is_required and option.default is not None:
        parts.append(f"Default: {option.default}.")
    return " ".join(parts).replace("%", "%%")


def _add_outputs(parser: argparse.ArgumentParser, *, with_data: bool = False) -> None:
    group = parser.add_argument_group("Output")
    group.add_argument(
        "--out",
        action="append",
        default=[],
        metavar="FILE",
        help="Save the report (.docx .html .pdf .xlsx .md .txt .json), a figure (.png .svg .tiff), a table (.csv) or an analysis's plan (.toml); or everything, into a folder. May be repeated.",
    )
    group.add_argument(
        "--figure",
        action=_Once,
        metavar="NAME",
        help="The figure to save as an image or a PDF; by default the first.",
    )
    group.add_argument(
        "--table",
        action=_Once,
        metavar="NAME",
        help="The table to save as CSV; by default the coordinates, or else the first.",
    )
    group.add_argument("--json", action="store_true", help="Print JSON in place of the report.")
    parser.set_defaults(save_data=None)
    if with_data:
        group.add_argument(
            "--save-data",
            action=_Once,
            metavar="FILE",
            help="Save the data with each row's probability and test result, as .csv, .xlsx or .sav.",
        )
