"""Sessions: the evenings of a campaign. Each lasts until the next begins."""

from msgspec import Struct, to_builtins

from tablewire.table import limits
from tablewire.text.names import fold
from tablewire.text.phrase import Phrase, Verb, gm_verbs
from tablewire_schemas.campaign import SessionStarted, StartSession
from tablewire_schemas.state import Session

from .interface import Change, Changes, Feature, FeatureTurn


class Sessions(Struct, frozen=True):
    sessions: dict[str, Session]
    """By number, from 1."""


def _start(turn: FeatureTurn[Sessions], command: StartSession) -> Changes:
    sessions = turn.state.sessions
    limits.SESSIONS.check(sessions)
    number = len(sessions) + 1
    last = sessions.get(str(number - 1))
    if last and last.seq + 1 == turn.seq and last.name == _named(command, number - 1)[0]:
        # A double tap: the same command, with nothing in between.
        return
    name, text = _named(command, number)
    session = Session(name=name, seq=turn.seq, at=turn.at)
    yield Change(
        Sessions({**sessions, str(number): session}),
        SessionStarted(number=number, text=text),
        scene=turn.game.on_new_session(turn.scene),
    )


def _named(command: StartSession, number: int) -> tuple[str, str]:
    """The session's name, and the sentence that announces it."""
    name = command.name or str(number)
    if name.isdecimal():
        return f"Session {name}", f"Session {name} begins."
    return name, f"A new session begins: {name}"


def _read_start(phrase: Phrase) -> StartSession:
    name = phrase.rest()
    if fold(name) in ("end", "ends", "over", "stop", "close"):
        phrase.refuse("A session needs no ending: it lasts until you begin the next.")
    return StartSession(name=None if fold(name) in ("", "new", "start", "begin") else name)


SESSIONS = Feature(
    name="sessions",
    initial=Sessions({}),
    rules={StartSession: _start},
    rewinds=True,
    verbs=gm_verbs(
        Verb(
            ("session", "new session", "start session"),
            "session The Flooded Mall",
            _read_start,
            prose=True,
        )
    ),
    view=lambda state, audience: to_builtins(state) if state.sessions else {},
    typed_fields=("name",),
    events=(SessionStarted,),
)
