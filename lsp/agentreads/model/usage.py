"""How much of a limit some text takes."""

from __future__ import annotations

from agentreads.records import NamedTuple
from agentreads.text import wording
from agentreads.text.units import Unit

NEAR = 0.9


class Usage(NamedTuple):
    own: int
    limit: int
    unit: Unit = Unit.BYTES
    before: int = 0  # What earlier files took of a limit that they share.

    @property
    def used(self) -> int:
        return self.before + self.own

    @property
    def share(self) -> float:
        return self.used / self.limit if self.limit else float(self.used > 0)

    @property
    def is_over(self) -> bool:
        return self.before + self.own > self.limit

    @property
    def comes_near(self) -> bool:
        """Whether it is this text that takes the total to 90%, and no further than the limit."""
        return self.before < NEAR * self.limit <= self.before + self.own <= self.limit

    def against_limit(self) -> tuple[str, str]:
        """Its own amount and the limit, in words. Exact where rounding would make them look equal."""
        own, limit = self.amount(self.own), self.amount(self.limit)
        return (own, limit) if own != limit else (wording.count(self.own, "byte"), wording.count(self.limit, "byte"))

    def amount(self, value: int) -> str:
        return wording.size(value) if self.unit is Unit.BYTES else wording.count(value, "character")
