"""The command line: one module a command."""

INTERRUPTED = 130


def start() -> None:
    """The installed command. It imports nothing until it is ready for Ctrl-C."""
    try:
        from ruleshift.cli.app import main

        main()
    except KeyboardInterrupt:
        raise SystemExit(INTERRUPTED) from None
