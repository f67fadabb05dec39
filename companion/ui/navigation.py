"""The ways from page to page."""

import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from companion.errors import CompanionError
from companion.home.decks import list_decks
from companion.language import tr
from companion.log.library import SUFFIX, past_games
from companion.rules.options import GameKind, GameOptions
from companion.ui.evening import earlier_games, rematch, with_fresh_robot
from companion.ui.home import HomePage
from companion.ui.phone.attendant import Attendant
from companion.ui.phone.phones import Phones
from companion.ui.plan import Plan, plan_to_resume
from companion.ui.play.page import PlayPage
from companion.ui.print_page import PrintPage
from companion.ui.quitting import Quitter
from companion.ui.rules_view import RulesPage
from companion.ui.services import Services
from companion.ui.settings_page import SettingsPage
from companion.ui.setup.camera_page import CameraPage
from companion.ui.setup.players_page import PlayersPage
from companion.ui.start import Start
from companion.ui.widgets import label
from companion.ui.window import Window
from companion.video.phone import PHONE

if TYPE_CHECKING:
    from companion.ui.review.deck import DeckPage
    from companion.ui.review.page import ReviewPage

_Value = TypeVar("_Value")


class Navigation(QObject):
    progressed = Signal()
    """Something has happened in a live game."""

    def __init__(self, window: Window, services: Services, start: Start) -> None:
        super().__init__(window)
        self._window, self._services, self._start = window, services, start
        self._preferences = services.preferences
        self._plan: Plan | None = None
        # A demo can be reviewed, but is not one of the family's games.
        self._demo_logs = tempfile.TemporaryDirectory(prefix="companion-demo-", ignore_cleanup_errors=True)
        self._demos = 0
        self.phones = Phones(services.errands, start.link, self)
        self.quitter = Quitter(window)

    def begin(self) -> None:
        start = self._start
        self._preferences.speak_for_now(start.language)
        if start.review:
            self.review(start.review, self.home)
        elif start.resume:
            self.resume(start.resume, start.camera if isinstance(start.camera, str) else None)
        elif start.options:
            self._preferences.meet(start.options)
            plan = Plan(start.options, start.camera, start.deck_name, start.log)
            self._play_or_ask(plan, knows_camera=start.camera is not None)
        else:
            self.home()

    def finish(self) -> None:
        self.phones.finish()
        self._demo_logs.cleanup()

    def home(self, problem: str | None = None) -> None:
        page = HomePage(self._preferences.last_options(), problem or self._preferences.problem)
        page.new_game.connect(self._choose_players)
        page.same_again.connect(self._same_again)
        page.resume.connect(self.resume)
        page.past_games.connect(self._past_games)
        page.demo.connect(self.demo)
        page.rules.connect(lambda: self._visit(RulesPage(self._preferences.settings.game)))
        page.print_deck.connect(lambda: self._visit(PrintPage(self._services)))
        page.settings.connect(self._settings)
        self._window.show_page(page)
        self._services.errands.fetch(past_games, page, page.offer_resume)

    def play(self, plan: Plan) -> None:
        if plan.options.robot and not plan.resume:
            self._wait(tr("Setting the table…"), partial(with_fresh_robot, plan), self._show_game)
        else:
            self._show_game(plan)

    def _show_game(self, plan: Plan) -> None:
        self._window.leave_page()
        if plan.is_demo and plan.log is None:
            self._demos += 1
            plan = replace(plan, log=Path(self._demo_logs.name) / f"demo-{self._demos}{SUFFIX}")
        self._plan, photos = plan, self._start.keep_photos
        if not plan.is_demo:
            plan, self._start = replace(plan, record=self._start.record), replace(self._start, record=None)
        photos = self._preferences.settings.keep_photos if photos is None else photos
        make_game = partial(plan.live_game, photos)
        page = PlayPage(self._services, make_game, plan.camera is None, photos, plan.is_demo)
        if not plan.is_demo:
            self._services.errands.fetch(partial(earlier_games, plan), page, page.show_earlier)
        page.progressed.connect(self.progressed)
        page.top.closed.connect(self.home)
        page.stage.camera_swapped.connect(self._camera_swapped)
        page.stage.winner.rematch.connect(self._rematch)
        page.stage.winner.review.connect(lambda: self._with_log(page, partial(self.review, back=self.home)))
        page.stage.winner.save_deck.connect(lambda: self._with_log(page, self._save_deck))
        if self._start.quit_when_done:
            page.shown.connect(self.quitter.follow)
        self._window.show_page(page)
        self._attend(page, plan.camera == PHONE)

    def _attend(self, page: PlayPage, uses_phone: bool) -> None:
        attendant = Attendant(self.phones, page, uses_phone, self._services.voice)
        attendant.rematch.connect(self._rematch)
        self._window.page_left.connect(attendant.leave, Qt.ConnectionType.SingleShotConnection)
        if uses_phone:
            self._preferences.remember_camera(PHONE)

    def demo(self, kind: GameKind) -> None:
        job = partial(self._services.demo, kind)
        self._wait(tr("Setting the table…"), job, lambda made: self.play(Plan(made[1], made[0])))

    def resume(self, path: Path, camera: str | None = None) -> None:
        def go_on(found: tuple[Plan, bool]) -> None:
            plan, had_camera = found
            self._play_or_ask(replace(plan, camera=camera), knows_camera=camera is not None or not had_camera)

        self._wait(tr("Finding the game…"), partial(plan_to_resume, path), go_on)

    def review(self, path: Path, back: Callable[[], None]) -> None:
        from companion.ui.review.page import ReviewPage

        self._open_log(lambda: ReviewPage(path), back)

    def _save_deck(self, path: Path) -> None:
        from companion.ui.review.deck import DeckPage

        self._open_log(lambda: DeckPage(path), self.home)

    def _past_games(self) -> None:
        from companion.ui.review.history import HistoryPage

        page = HistoryPage()
        page.opened.connect(lambda path: self.review(path, self._past_games))
        page.resumed.connect(self.resume)
        self._visit(page)

    def _settings(self) -> None:
        page = SettingsPage(self._preferences, self._services.voice, list_decks())
        page.language_changed.connect(self._settings)
        self._visit(page)

    def _choose_players(self) -> None:
        page = PlayersPage(self._preferences.settings, list_decks())
        page.chosen.connect(self._players_chosen)
        page.family_changed.connect(lambda people: self._preferences.change(people=people))
        self._visit(page)

    def _players_chosen(self, options: GameOptions, deck_name: str | None) -> None:
        self._preferences.remember(options, deck_name)
        self._choose_camera(Plan(options, deck_name=deck_name), self._choose_players)

    def _choose_camera(self, plan: Plan, back: Callable[[], None]) -> None:
        def chosen(camera: str | None) -> None:
            self._preferences.remember_camera(camera)
            self.play(replace(plan, camera=camera))

        self._window.leave_page()
        last = self._preferences.settings.camera
        page = CameraPage(
            self._services.errands,
            self.phones,
            plan.options,
            last,
            tr("Resume") if plan.resume else tr("Start"),
        )
        page.chosen.connect(chosen)
        page.demo.connect(lambda: self.demo(plan.options.game))
        self._visit(page, back)

    def _same_again(self) -> None:
        last, options = self._preferences.settings, self._preferences.last_options()
        if options is None:
            return
        by_hand = last.by_hand and options.robot is None
        plan = Plan(options, None if by_hand else last.camera, last.deck_name)
        self._play_or_ask(plan, knows_camera=by_hand or last.camera is not None)

    def _play_or_ask(self, plan: Plan, knows_camera: bool) -> None:
        if knows_camera:
            self.play(plan)
        else:
            self._choose_camera(plan, self.home)

    def _rematch(self) -> None:
        page = self._window.page
        if self._plan and self._plan.is_demo:
            self.demo(self._plan.options.game)
        elif self._plan and isinstance(page, PlayPage) and page.snapshot.game:
            self.play(rematch(self._plan, page.snapshot.game.options))

    def _camera_swapped(self, camera: str) -> None:
        self._preferences.remember_camera(camera)
        if self._plan:
            self._plan = replace(self._plan, camera=camera)

    def _with_log(self, page: PlayPage, use: Callable[[Path], None]) -> None:
        """Ends the live game first, so that its log is whole and has one writer."""
        if (path := page.snapshot.log_path) is None:
            self.home(tr("This game could not be saved, so there is nothing to look back at."))
        else:
            self._wait(tr("One moment…"), lambda: path, use)

    def _open_log(self, make_page: "Callable[[], ReviewPage | DeckPage]", back: Callable[[], None]) -> None:
        try:
            page = make_page()
        except CompanionError as error:
            self.home(str(error))
        else:
            page.deck_saved.connect(lambda name: self._preferences.change(deck_name=name))
            self._visit(page, back)

    def _visit(self, page: QWidget, back: Callable[[], None] | None = None) -> None:
        page.closed.connect(back or self.home)  # type: ignore[attr-defined]
        self._window.show_page(page)

    def _wait(self, text: str, job: Callable[[], _Value], done: Callable[[_Value], None]) -> None:
        page = label(text, "title")
        page.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._window.show_page(page)
        self._services.errands.fetch(job, page, done, self.home)
