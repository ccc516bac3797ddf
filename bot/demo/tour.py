"""What a newcomer is told to tap next."""

from collections.abc import Sequence
from dataclasses import dataclass

from simcord import MemberActor

from bot.demo.simulation import Channel


@dataclass(frozen=True, slots=True)
class Tip:
    """`words` ask the `member` to use the button or menu that is labelled `control`."""

    member: str
    control: str
    words: str

    def told_to(self, viewer: MemberActor) -> str:
        if viewer.name == self.member:
            return self.words
        return f"View as **{self.member}**, and {self.words[0].lower()}{self.words[1:]}"


@dataclass(frozen=True, slots=True)
class Tour:
    """`meanwhile` is asked for while no step's control is there."""

    steps: Sequence[Tip] = ()
    meanwhile: Sequence[Tip] = ()

    def next_tip(self, channel: Channel) -> Tip | None:
        """Whoever skips ahead is not called back, and the last step ends the tour."""
        ahead: list[Tip] = []
        for step in self.steps:
            ahead = [] if (step.member, step.control) in channel.used else [*ahead, step]
        for tip in (*ahead, *self.meanwhile) if ahead else ():
            if channel.find_control(channel.members[tip.member], tip.control):
                return tip
        return None


NO_TOUR = Tour()
