"""The `rocwise` command."""

from rocwise.cli.main import main

__all__ = ["main"]
