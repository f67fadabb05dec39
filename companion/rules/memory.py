"""Memory: one round, scored in pairs."""

from companion.rules.round import RoundState


class MemoryRound(RoundState):
    __slots__ = ()

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(len(pile) // 2 for pile in self.piles)
