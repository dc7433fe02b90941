"""A position as one seat may know it."""

from dataclasses import dataclass

from adjudicator.rules.position import Position


@dataclass
class View(Position):
    """Built from that seat's events alone. `question` is set only while the game waits for that seat."""

    seat: str | None = None
    """None for the public."""
    log: int = 0
    """The log number of the last public event that the view includes."""
    rewound: int = 0
    """The log number of the last rewind."""

    @property
    def has_pairs(self) -> bool:
        return any(len(team) > 1 for team in self.teams)

    @property
    def moment(self) -> str:
        """Names the decision that this seat faces, or the stretch of others' play that it waits out."""
        parts = self._phase_parts()
        if self.battle:
            parts += [self.battle.half, self.battle.stage]
        if self.question:
            # A carry is a part of striking.
            parts.append(self.fight.stage if self.question.kind == "carry" else self.question.kind)
        return "/".join(map(str, parts))

    @property
    def turn_moment(self) -> str:
        """How every moment of the mover's present turn begins."""
        return f"{self.rewound}/{self.turn}/{self.mover}/"

    @property
    def half_round_moment(self) -> str:
        """How every moment of the battle's present half-round begins, or of its first if it has not begun."""
        return "".join(f"{part}/" for part in (*self._phase_parts(), self.battle.half if self.battle else 1))

    def in_engagement_at(self, moment: str) -> bool:
        """Whether the open engagement was already open at an earlier moment."""
        parts = list(map(str, self._phase_parts()))
        return bool(self.engagement) and moment.split("/")[: len(parts)] == parts

    def _phase_parts(self) -> list[object]:
        parts: list[object] = [self.rewound, self.turn, self.mover, self.phase, self.mulligans]
        if self.phase == "engage":
            parts.append(self.engagement.land if self.engagement else f"of {len(self.engagements())}")
        return parts
