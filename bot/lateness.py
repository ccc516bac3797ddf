"""How old an interaction is by Discord's clock, whatever this machine's says."""

import discord

# Discord gives up on an interaction that is not answered by then.
ANSWER_SECONDS = 3.0
_SURPRISE_SECONDS = 1.0


class DiscordClock:
    def __init__(self) -> None:
        self._ahead = 0.0

    def age(self, interaction_id: int) -> float:
        """In seconds. One that seems to come from the future could be of any age."""
        age = _seconds_since(interaction_id) - self._ahead
        if age < -_SURPRISE_SECONDS:
            return float("inf")
        self._ahead += min(age, 0)
        return max(age, 0)

    def learn(self, interaction_id: int, message_id: int | None) -> None:
        """From an answer that Discord took, which proves that its interaction was young."""
        if message_id and message_id > interaction_id:
            self._ahead = _seconds_since(message_id)
        elif self.age(interaction_id) > ANSWER_SECONDS:
            self._ahead = _seconds_since(interaction_id)


def made_at(discord_id: int) -> float:
    """In Unix seconds, by Discord's clock."""
    return ((discord_id >> 22) + discord.utils.DISCORD_EPOCH) / 1000


def _seconds_since(discord_id: int) -> float:
    return discord.utils.utcnow().timestamp() - made_at(discord_id)
