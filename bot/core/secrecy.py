"""Making any move a secret one, which the channel does not see until it is revealed."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from bot.core.moves import FreeMove, Move, TableMove
from bot.core.outcome import Outcome, Private, Public
from bot.core.posts import Snapshot, keep
from bot.core.seat import Seat
from bot.core.views import Receipt, View, Views
from data.posts import Post
from rules.refusal import Refusal

Secrecy = Literal["gm", "me"]


@dataclass(frozen=True, slots=True)
class Secret:
    """`figures` are the NPCs whom it shows, and `fallen` those shown as down.

    It is `unposted` until its reveal has been sent.
    """

    kind: ClassVar[str] = "secret"
    secrecy: Secrecy
    roller: str
    at: int
    whole: Snapshot
    public: Snapshot
    figures: tuple[int, ...]
    again: tuple[str, str] | None
    revealed: bool = False
    unposted: bool = False
    fallen: tuple[int, ...] | None = None

    @property
    def is_out(self) -> bool:
        return self.revealed and not self.unposted


@dataclass(frozen=True)
class Repeatable(Public):
    """Plain dice, which Again rolls once more."""

    dice: str
    label: str


@dataclass(frozen=True)
class Concealed(Public):
    """All that the channel learns of a roll for the GM."""

    id: int
    roller: str
    can_repeat: bool


@dataclass(frozen=True)
class Peeked(Private):
    post: Post[Secret]
    can_repeat: bool = False
    undone: bool = False


def in_secret(move: Move, secrecy: Secrecy) -> TableMove:
    is_free = isinstance(move, FreeMove)

    async def run(seat: Seat) -> Outcome:
        if secrecy == "gm" and seat.caller.in_dm:
            raise Refusal("A DM has no GM to roll for.", "secret:me")
        if secrecy == "gm" and seat.caller.server is None:
            raise Refusal("Bendbars is not a member here, so it knows no GM.", "secret:me")
        if secrecy == "me" and not (is_free or seat.is_gm):
            raise Refusal(
                "A player has secret:me on /roll only. Use secret:gm, which only a GM sees.",
                "secret:gm",
            )
        seat.secret = True
        outcome = await (move.run(seat.caller) if isinstance(move, FreeMove) else move.run(seat))
        seat.last_word = lambda views: _concealed(seat, outcome, views, secrecy)
        return outcome

    return TableMove(run, changes=True, needs_table=not is_free)


def _concealed(seat: Seat, outcome: Outcome, views: Views, secrecy: Secrecy) -> Views:
    caller, public = seat.caller, views.public
    assert public is not None, "every roll has a version for players"
    secret = Secret(
        secrecy=secrecy,
        roller=caller.name,
        at=caller.at,
        whole=caller.snapshot(views.private or public._replace(outcome=outcome)),
        public=caller.snapshot(public),
        figures=tuple(figure.id for figure in public.outcome.figures()),
        fallen=tuple(figure.id for figure in public.outcome.figures() if figure.down),
        again=(outcome.dice, outcome.label) if isinstance(outcome, Repeatable) else None,
    )
    post, can_repeat = keep(seat, secret), secret.again is not None
    if secrecy == "me":
        return Views(None, View(Peeked(post, can_repeat)))
    concealed = View(Concealed(post.id, caller.name, can_repeat))
    return Views(concealed, View(Peeked(post) if seat.is_gm else Receipt()))
