"""The codes to scan, the way through the browser's warning, and the televisions that ask to be let in."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QSizePolicy, QWidget

from companion.language import tr
from companion.ui.phone.drawings import ANDROID, IPHONE, QrCode, WarningSteps
from companion.ui.phone.phones import Phones
from companion.ui.widgets import Choices, button, clear, column, label, menu_button, panel, row, say

_CAMERA, _SCOREBOARD, _TELEVISION = "camera", "scoreboard", "television"
_PHONES = {"iPhone": IPHONE, "Android": ANDROID}
_LOOK_MILLISECONDS = 400


class PhonePanel(QWidget):
    def __init__(self, phones: Phones) -> None:
        super().__init__()
        self._phones = phones
        self._asking: tuple[str, ...] = ()
        self._has_camera_code = True
        self._tabs, self._makes = Choices(role="quiet"), Choices(role="quiet")
        self._tabs.chosen.connect(self._choose_tab)
        self._makes.offer({name: name for name in _PHONES})
        self._makes.chosen.connect(self._choose_make)
        self._code, self._steps = QrCode(), WarningSteps()
        self._how, self._problem = label(wrap=True), label("", "error", wrap=True)
        self._again = button(tr("Try again"), lambda: self._choose_tab(self._tabs.value or _CAMERA))
        self._address, self._waiting = label("", "title"), label("", "muted", wrap=True)
        self._allow = row()
        more, self._menu = menu_button(tr("More ▾"), "quiet")
        self._menu.aboutToShow.connect(self._fill_menu)
        words = column(self._how, None, row(self._makes, None), spacing=2)
        self._scanning = panel(column(row(self._code, words, spacing=12), self._steps, shares=(0, 1)), "")
        typing = label(tr("Open this address in the television’s browser:"), wrap=True)
        self._typing = panel(column(typing, self._address, self._waiting, self._allow, None), "")
        top = row(self._tabs, None, more)
        parts = (top, self._problem, row(self._again, None), self._scanning, self._typing)
        self.setLayout(column(*parts, spacing=6, shares=(0, 0, 0, 1, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._timer = QTimer(self, interval=_LOOK_MILLISECONDS)
        self._timer.timeout.connect(self._show_asking)
        phones.changed.connect(self._refresh)
        self.offer_camera_code(True)
        self._choose_make("iPhone")

    @property
    def shows_camera_code(self) -> bool:
        return self._tabs.value == _CAMERA

    def offer_camera_code(self, is_offered: bool) -> None:
        self._has_camera_code = is_offered
        others = {_SCOREBOARD: tr("Scoreboard"), _TELEVISION: tr("Television")}
        self._tabs.offer({_CAMERA: tr("Camera"), **others} if is_offered else others)

    def show_camera_code(self) -> None:
        self._choose_tab(_CAMERA)

    def show_scoreboard_code(self) -> None:
        self._choose_tab(_SCOREBOARD)

    def _choose_tab(self, tab: str) -> None:
        self._tabs.choose(tab)
        self._phones.open(for_television=tab == _TELEVISION)
        if tab == _TELEVISION:
            self._timer.start()
        else:
            self._timer.stop()
        self._refresh()

    def _choose_make(self, make: str) -> None:
        self._makes.choose(make)
        self._refresh()

    def _link(self) -> str:
        if (invitation := self._phones.invitation) is None:
            return ""
        if self._tabs.value == _TELEVISION:
            return f"http://{invitation.television}" if invitation.television else ""
        return invitation.camera if self.shows_camera_code else invitation.scoreboard

    def _refresh(self) -> None:
        invitation, is_typed = self._phones.invitation, self._tabs.value == _TELEVISION
        say(self._problem, self._phones.problem or (invitation and invitation.warning) or "", "error")
        self._problem.setVisible(bool(self._problem.text()))
        self._again.setVisible(self._phones.problem is not None)
        self._scanning.setHidden(is_typed)
        self._typing.setVisible(is_typed)
        self._address.setText(self._link())
        self._code.show_text("" if is_typed else self._link())
        screens = _PHONES[self._makes.value or "iPhone"]
        self._steps.show_screens(screens if self.shows_camera_code else screens[:-1])
        if self.shows_camera_code:
            self._code.setAccessibleName(tr("The code for the camera"))
            scan = tr("Point the phone’s camera at the code, and open the link.")
        else:
            self._code.setAccessibleName(tr("The code for a scoreboard"))
            scan = tr("Scan the code with any phone or tablet that should show the scores.")
        steps = (
            tr("Join the same Wi-Fi as this computer."),
            scan,
            tr("The browser warns you, because it does not know this computer yet. Tap as shown below."),
        )
        self._how.setText("\n".join(f"{number}. {step}" for number, step in enumerate(steps, 1)))
        self._show_asking()

    def _show_asking(self) -> None:
        asking = self._phones.asking_screens
        self._waiting.setText(
            tr("Allow only the number that your own screen shows.")
            if asking
            else tr("It will show a number, which you then allow here.")
        )
        if asking != self._asking:
            self._asking = asking
            clear(self._allow)
            for number in asking:
                allow = partial(self._phones.allow_screen, number)
                self._allow.addWidget(button(tr("Allow {number}", number=number), allow, "hero"))

    def _fill_menu(self) -> None:
        self._menu.clear()
        if (invitation := self._phones.invitation) is None:
            self._menu.addAction(tr("Try again"), self._again.click)
            return
        self._menu.addAction(tr("Copy the link"), lambda: QApplication.clipboard().setText(self._link()))
        is_typed = self._tabs.value == _TELEVISION
        for address in invitation.other_addresses:
            text = tr("The page does not open: try {address}", address=address)
            self._menu.addAction(text, partial(self._phones.open, is_typed, address))
        self._menu.addAction(tr("Make new codes, and lock out every device"), self._phones.renew_keys)
        if not self._has_camera_code:
            self._menu.addAction(tr("Switch the scoreboards off"), self._phones.stop)
