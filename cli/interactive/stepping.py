"""Runs the full-screen replay, and binds its keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from string import digits

from prompt_toolkit import ANSI, Application
from prompt_toolkit.application import get_app
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window
from rich.text import Text

from ginnykub.app import GameView, Review
from ginnykub.errors import GinnykubError

from ..show.moment import Moment
from ..show.output import console
from .stepper import Stepper

_PAGE = 10  # The lines that Page Up and Page Down scroll.
_SQUARES = 3  # The squares by which one key moves a large board.


def step_through(game: GameView, review: Review | None, make_review: Callable[[], Review]) -> None:
    """Show a game until the user quits. `make_review` is called, off the full screen, if asked."""
    stepper = Stepper(Moment(game, review))
    window = Window(FormattedTextControl(partial(_drawn, stepper), show_cursor=False))
    keys = _key_bindings(stepper)
    # The application's result is whether the user asked for a review.
    while Application[bool](Layout(window), key_bindings=keys, full_screen=True).run():
        try:
            stepper.moment = replace(stepper.moment, review=make_review())
            stepper.notice = "The review is done. Press m for the next mistake."
        except GinnykubError as error:
            stepper.notice = str(error)


def _drawn(stepper: Stepper) -> ANSI:
    height, width = get_app().output.get_size()
    lines = stepper.screen.lines(stepper.moment, stepper.status, width, height)
    with console().capture() as captured:
        console().print(Text("\n").join(lines), end="", soft_wrap=True)
    return ANSI(captured.get())


def _key_bindings(stepper: Stepper) -> KeyBindings:
    def review() -> None:
        if stepper.needs_review():
            get_app().exit(result=True)

    actions: dict[str, Callable[[], None]] = {
        "right": partial(stepper.step, 1),
        "space": partial(stepper.step, 1),
        "left": partial(stepper.step, -1),
        "home": partial(stepper.go_to, 0),
        "end": partial(stepper.go_to, stepper.moment.end),
        "down": partial(stepper.scroll, 1),
        "up": partial(stepper.scroll, -1),
        "pagedown": partial(stepper.scroll, _PAGE),
        "pageup": partial(stepper.scroll, -_PAGE),
        "w": lambda: stepper.screen.board.move(0, -_SQUARES),
        "a": lambda: stepper.screen.board.move(-_SQUARES, 0),
        "s": lambda: stepper.screen.board.move(0, _SQUARES),
        "d": lambda: stepper.screen.board.move(_SQUARES, 0),
        "g": partial(stepper.type_number, ""),
        "m": stepper.next_mistake,
        "f": stepper.next_finding,
        "b": stepper.toggle_better,
        "r": review,
        "?": stepper.toggle_help,
        "escape": lambda: None,
        **dict.fromkeys(("q", "c-c", "c-d"), lambda: get_app().exit(result=False)),
    }
    keys = KeyBindings()

    def act(action: Callable[[], None], _: KeyPressEvent) -> None:
        stepper.typed, stepper.notice = None, ""
        action()

    for key, action in actions.items():
        keys.add(key)(partial(act, action))
    for digit in digits:
        keys.add(digit)(lambda event: stepper.type_number(event.data))

    @keys.add("backspace")
    def erase(_: KeyPressEvent) -> None:
        stepper.typed = stepper.typed[:-1] if stepper.typed else None

    @keys.add("enter")
    def accept(event: KeyPressEvent) -> None:
        typed = stepper.typed
        act(partial(stepper.go_to_typed, typed) if typed else lambda: None, event)

    return keys
