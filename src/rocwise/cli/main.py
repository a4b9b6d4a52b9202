"""Running a command: results to stdout, everything else to stderr, and 2 for a user's mistake."""

import os
import sys
from collections.abc import Sequence

from rocwise.cli.parser import build_parser
from rocwise.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = build_parser()
    arguments = parser.parse_args(argv)
    if arguments.command is None:
        parser.print_help()
        return 0
    from rocwise.cli import commands, output

    try:
        getattr(commands, arguments.command)(arguments)
        sys.stdout.flush()
    except InputError as error:
        output.complain(error)
        return 2
    except BrokenPipeError:
        # The reader, such as `head`, has all that it wants. Python would flush again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
