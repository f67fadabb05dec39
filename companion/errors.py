"""The one error that reaches users."""


class CompanionError(Exception):
    """Bad input or a fault outside the program. The message names the cause and is fit to show."""
