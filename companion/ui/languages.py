"""Puts the window into a language: our own texts, and those of Qt's dialogs."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from companion.language import set_language


def use_language(code: str | None) -> None:
    """None follows the system. Pages that are open stay as they are."""
    chosen = set_language(code, *system_languages())
    QCoreApplication.removeTranslator(_translator())
    if _translator().load(f"qtbase_{chosen}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)):
        QCoreApplication.installTranslator(_translator())


def system_languages() -> list[str]:
    return QLocale.system().uiLanguages()


@cache
def _translator() -> QTranslator:
    return QTranslator()
