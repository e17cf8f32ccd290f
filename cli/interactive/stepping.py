"""Steps through a game on the full screen with the arrow keys."""

from prompt_toolkit import ANSI, Application
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout import FormattedTextControl, Layout, Window

from ginnykub.app import GameView

from ..show.output import console, say
from ..show.replay import show_replay


def step_through(game: GameView) -> None:

    number = last = len(game.turns)
    steps = {"left": -1, "up": -1, "right": 1, "down": 1, "home": -last, "end": last}
    keys = KeyBindings()

    def screen() -> ANSI:
        with console().capture() as captured:
            show_replay(game, None if number == last else number)
            say("Arrow keys: step   Home, End: jump   q: quit", "dim")
        return ANSI(captured.get())

    def press(event: KeyPressEvent) -> None:
        nonlocal number
        if (key := event.key_sequence[0].key) in steps:
            number = max(0, min(last, number + steps[key]))
        else:
            event.app.exit()

    for key in (*steps, "q", "c-c", "c-d"):
        keys.add(key)(press)
    layout = Layout(Window(FormattedTextControl(screen, show_cursor=False)))
    Application[None](layout, key_bindings=keys, full_screen=True).run()
