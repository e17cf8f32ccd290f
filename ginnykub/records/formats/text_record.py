"""Reading a text record: what a person at the table types, or copies from a chat.

The text is cut into lines (`text_lines`, `chat_lines`) and split at its `Game:` lines
(`game_breaks`). A part is either a list of results (`result_lists`), or each of its lines becomes
a `ParsedLine`: a header, a turn or loose text (`wrapped_lines`, `loose_lines`). Then the names
(`turn_order`) and the totals (`running_totals`, `total_lines`) are checked against each other, and
the parsed lines fill in a `GameBuilder`, which makes the game.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise

from ginnykub.errors import RecordError
from ginnykub.game.adjustments import ADJUSTING, read_adjustments
from ginnykub.game.game import GameState
from ginnykub.game.record import one_line
from ginnykub.records import limits
from ginnykub.records.formats.chat_lines import without_stamps
from ginnykub.records.formats.game_breaks import (
    NEW_GAME_NOTICE,
    listed_players,
    opening_headers,
    split_at_game_lines,
    split_at_unlabelled_games,
    with_headers_above_endings,
)
from ginnykub.records.formats.game_builder import GameBuilder
from ginnykub.records.formats.loose_lines import demote_false_turns
from ginnykub.records.formats.result_lists import read_result_list
from ginnykub.records.formats.running_totals import separate_scores_from_totals
from ginnykub.records.formats.score_lists import split_rounds_into_turns
from ginnykub.records.formats.text_lines import (
    EXAMPLE,
    KEYWORDS,
    Notices,
    ParsedLine,
    TextLine,
    may_be_chat,
    split_lines,
)
from ginnykub.records.formats.total_lines import split_at_total_lines
from ginnykub.records.formats.turn_order import correct_names
from ginnykub.records.formats.typed_notation import TILE
from ginnykub.records.formats.wrapped_lines import parse_and_join_lines
from ginnykub.records.names import leading_names, name_key
from ginnykub.records.source import ParsedGame, ReadingStopped, Source
from ginnykub.rules.turns import lay_turn

_ADVICE = f"Write a turn {EXAMPLE}, and start a comment with #."
_NO_GAME = (
    f"There is no game here. Write one turn a line, {EXAMPLE}, "
    "or one result a line, as in '2026-12-18: North 412, South 388'."
)
_PLAIN_HEADER = "kept as a header, which does not affect the scores."
_SAME_GAME = "read as the same game. If a new one starts, put 'Game:' above it."
_DIGIT_OR_TILE = re.compile(rf"\d|(?<!\w)(?![aA][shd]\b)(?i:{TILE})(?!\w)")
# A separator, a place, a date, or a number that is followed by more words.
_MORE_THAN_A_NAME = re.compile(r"[:;|]| [-–—/] |\d[./-]\d|(?<!\w)\d+(?:st|nd|rd|th)?\W*\s")
_ROUND = re.compile(r"\W*[^\W\d]+ ?\d{1,2}\W*")
_MAY_HAVE_COMMENTS = ("players", "rules", "box", "setup", "left", "ended", "final")


def read_text(text: str, source: Source) -> Iterator[ParsedGame]:
    """Yield the games of a text record, and add its problems to `source`."""
    lines = split_lines(text, source)
    if may_be_chat(text):
        lines = without_stamps(lines)
    for section, notices in split_at_game_lines(with_headers_above_endings(lines)):
        earlier: list[ParsedLine] = []
        for game, own in _games_in(section, source, notices):
            if earlier:
                notices = Notices()
                if any(entry.written for entry in game):
                    notices.add(game[0].line, NEW_GAME_NOTICE)
                game = _inherited_headers(earlier, game, notices) + game
            notices.extend(own)
            yield from _read_games(game, source, notices)
            earlier = game


def _games_in(
    section: list[TextLine], source: Source, notices: Notices
) -> Iterator[tuple[list[ParsedLine], Notices]]:
    """Yield the parsed lines and notices of each game in a part with at most one `Game:` line."""
    headers = opening_headers(section)
    if not headers and (results := read_result_list(section, source)):
        yield from results
        return
    players = listed_players(section)
    entries = parse_and_join_lines(
        split_rounds_into_turns(section[len(headers) :]), players, notices
    )
    for game in split_at_unlabelled_games(
        headers + demote_false_turns(entries, players, source, notices), source
    ):
        yield from split_at_total_lines(game, source)


def _inherited_headers(
    earlier: list[ParsedLine], game: list[ParsedLine], notices: Notices
) -> list[ParsedLine]:
    """Return the header lines that a game with no `Game:` line takes from the game before it.

    It takes the board and the rules, and the players if they are the same, unless it has its own.
    """
    names = {name_key(entry.name) for entry in game if entry.written}
    missing, carried = {"players", "board", "rules"} - {entry.word for entry in game}, []
    for entry in earlier:
        if entry.word not in missing:
            continue
        if entry.word != "players":
            notices.add(entry.line, "assumed to apply to this game too.")
            carried.append(entry)
        elif names == set(map(name_key, listed_players([entry.line]))):
            carried.append(entry)
    return carried


def _read_games(
    entries: list[ParsedLine], source: Source, notices: Notices
) -> Iterator[ParsedGame]:
    """Yield the game in these lines, or several games if an illegal play starts a new board."""
    while entries:
        parsed, turns = _read_game(entries, source, notices)
        again = _second_opening(parsed.game) if parsed else None
        cut = _start_of_game(entries, turns, again) if again else None
        if cut:
            parsed, _ = _read_game(entries[:cut], source, Notices())
        elif parsed and again:
            hint = (
                f"Turn {again + 1} could open a board. If a new game starts, put 'Game:' above it."
            )
            parsed = parsed._replace(notices=(*parsed.notices, hint))
        if parsed:
            yield parsed
        if not cut:
            return
        notices = Notices()
        notices.add(entries[cut].line, NEW_GAME_NOTICE)
        entries = _inherited_headers(entries[:cut], entries[cut:], notices) + entries[cut:]


def _second_opening(game: GameState) -> int | None:
    """Return the turn index of the first illegal play, if it would be legal on an empty board."""
    if not game.audit.findings:
        return None
    for at, verdict in enumerate(game.audit.verdicts):
        plays = verdict.turn.action.plays
        if verdict.breaches and plays and verdict.before and verdict.before.tiles:
            if not lay_turn(verdict.before, plays).breaches:
                continue
            is_opening = not any(plays[0].bracketed) and not game.heading.setup
            return (
                at if is_opening and not lay_turn(game.heading.position(), plays).breaches else None
            )
    return None


def _start_of_game(entries: list[ParsedLine], turns: list[ParsedLine], opening: int) -> int | None:
    """Return the index of the line that starts the game whose first play is `turns[opening]`.

    That line is a title, a header or the first after a gap. Return None if there is no such line
    since the previous play.
    """
    at = entries.index(turns[opening])
    while at > 0:
        above = entries[at - 1]
        if not above.is_turn and above.word not in KEYWORDS - {"players", "board", "rules"}:
            while not (
                entries[at - 1].is_turn or entries[at - 1].word in ("note", "left", "final")
            ):
                at -= 1
            return at
        if entries[at].line.after_gap:
            return at
        if above.has_plays:
            break
        at -= 1
    return None


def _read_game(
    entries: list[ParsedLine], source: Source, notices: Notices
) -> tuple[ParsedGame | None, list[ParsedLine]]:
    """Return the game, or None if it has problems, and the lines that are its turns."""
    _require_few_turns(entries, source)
    players = listed_players([entry.line for entry in entries if entry.word == "players"])
    correct_names(entries, players, source, notices)
    separate_scores_from_totals(entries, source, notices, lambda: _count_findings(entries, source))
    parsed = _build_game(entries, source, notices)
    return parsed, [entry for entry in entries if entry.written]


def _require_few_turns(entries: list[ParsedLine], source: Source) -> None:
    if len(entries) > limits.TURNS:
        for entry in [entry for entry in entries if entry.written][limits.TURNS :]:
            source.add_problem(*entry.place, f"A game has at most {limits.TURNS} turns.")
            source.stop("reading stopped there.")


def _count_findings(entries: list[ParsedLine], source: Source) -> int:
    with suppress(ReadingStopped):
        if parsed := _build_game(entries, Source(source.name, source.options), Notices()):
            return len(parsed.game.audit.findings)
    return 0


def _build_game(entries: list[ParsedLine], source: Source, notices: Notices) -> ParsedGame | None:
    builder, titles = GameBuilder(source), []
    first, has_begun = entries[0].place, False
    listed = [entry for entry in entries if entry.key and entry.word == "players"]
    others = [entry for entry in entries if entry.word != "players"] if listed else entries
    above = entries[0]
    for entry in listed + others:
        try:
            if entry.key:
                _add_header(entry, builder, notices, entries)
            elif entry.written or entry.error:
                has_begun = True
                _add_turn(entry, builder, notices)
            elif entry.line.sender is not None:
                what = (
                    "left out as talk, though it has a number."
                    if _DIGIT_OR_TILE.search(entry.line.text)
                    else "left out as talk."
                )
                notices.add(entry.line, what)
            elif has_begun:
                _add_loose_text(entry, above, builder, notices)
            else:
                titles.append(one_line(entry.line.text))
        except RecordError as error:
            source.add_problem(*entry.place, error)
        above = entry
    if not builder.known and not has_begun and (titles or not builder.others):
        source.add_problem(*first, _NO_GAME)
        return None
    if titles and any(leading_names(titles[-1], builder.players)):
        builder.notices.append(f"{titles[-1][:50]!r} is read as the title, and not as a turn.")
    builder.add_title(first, " ".join(titles))
    if not any(turn.action.plays for turn in builder.turns):
        _notice_possible_breaks([entry for entry in entries if entry.written], notices)
    builder.notices += notices
    return builder.finish(first)


def _add_header(
    entry: ParsedLine, builder: GameBuilder, notices: Notices, entries: list[ParsedLine]
) -> None:
    value, word = entry.value, entry.word
    if word in _MAY_HAVE_COMMENTS and " # " in value and not _is_export(entries):
        value = re.split(r" # (?!\d)", value)[0]
    is_exported = word in ADJUSTING and "board" not in builder.known and _is_export(entries)
    if is_exported and not read_adjustments(word, value.strip(), builder.players):
        builder.others.append((entry.key, one_line(value)))  # as release 1.0.0 stored it
        notices.add(entry.line, _PLAIN_HEADER)
        return
    if builder.turns and word not in KEYWORDS and word != "date":
        notices.add(entry.line, _PLAIN_HEADER)
    builder.add_header(entry.place, entry.key, value)


def _is_export(entries: list[ParsedLine]) -> bool:
    return entries[0].key == "Game" and {"Board", "Rules"} <= {entry.key for entry in entries}


def _add_turn(entry: ParsedLine, builder: GameBuilder, notices: Notices) -> None:
    if entry.number is not None:
        builder.check_turn_number(entry.number)
    if not entry.name:
        is_play = entry.written or _DIGIT_OR_TILE.search(entry.line.text)
        what = "The player's name is missing" if is_play else "This is not a turn"
        raise RecordError(f"{what}. {_ADVICE}")
    name = entry.name
    if name in builder.players:
        seat = builder.players.index(name)
    elif not builder.players_fixed and _MORE_THAN_A_NAME.search(name):
        raise RecordError(
            f"{name!r} seems to be more than a name. Put anything else in a 'Note:', "
            "or list the names in a 'Players:' line."
        )
    else:
        seat = builder.seat(name)
    if not (written := entry.written):
        raise entry.error or RecordError(_ADVICE)
    builder.add_turn(entry.place, seat, written.rack, written.action, written.claimed)
    if written.remark:
        builder.add_note(written.remark)
        notices.add(entry.line, "the remark is kept as a note on its turn.")


def _add_loose_text(
    entry: ParsedLine, above: ParsedLine, builder: GameBuilder, notices: Notices
) -> None:
    """Add text among the turns as a note, or raise `RecordError` if it may be a mistyped turn."""
    line = entry.line
    if not any(map(str.isalnum, line.text)) or (
        entry.is_talk and _is_round_heading(line.text, builder)
    ):
        notices.add(line, "left out.")
        return
    is_under_note = above.word == "note" and not line.after_gap
    is_doubtful = _DIGIT_OR_TILE.search(line.text) or any(leading_names(line.text, builder.players))
    if is_doubtful and not (is_under_note or entry.is_talk):
        raise RecordError(f"This is not a turn, a header or a note. {_ADVICE}")
    builder.add_note(line.text)
    notices.add(line, "this is not a turn, and is kept as a 'Note:' on the turn above it.")


def _is_round_heading(text: str, builder: GameBuilder) -> bool:
    """Return whether a text is a heading such as `Round 2`, and not a player with a score."""
    return bool(_ROUND.fullmatch(text)) and not any(leading_names(text, builder.players))


def _notice_possible_breaks(turns: list[ParsedLine], notices: Notices) -> None:
    """Add a notice wherever a gap or a change of day may start another game of scores alone."""
    gaps = [
        entry
        for above, entry in pairwise(turns)
        if entry.line.day != above.line.day or (entry.line.after_gap and entry.line.sender is None)
    ]
    if 4 * len(gaps) < len(turns) and turns[-1].number is None:
        for entry in gaps:
            notices.add(entry.line, _SAME_GAME)
