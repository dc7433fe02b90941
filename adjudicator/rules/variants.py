"""The few questions that a variant answers in its own way."""

from collections.abc import Sequence

from adjudicator.rules.position import Position

Team = tuple[str, ...]


class Variant:
    """Standard Titan."""

    name = "standard"
    title = "Titan"
    seat_counts: tuple[int, ...] = (2, 3, 4, 5, 6)
    eliminates = True
    """Whether a seat is put out on its own, without its team, when it loses its Titan or resigns."""

    @property
    def seats_needed(self) -> str:
        fewest, most = self.seat_counts[0], self.seat_counts[-1]
        return str(most) if fewest == most else f"{fewest} to {most}"

    def teams(self, seats: Sequence[str]) -> tuple[Team, ...]:
        return tuple((seat,) for seat in seats)

    def towers(self, drawn: dict[str, int]) -> dict[str, int]:
        return drawn

    def may_tower_teleport(self, turn: int) -> bool:
        return True

    def has_lost(self, p: Position, team: Team) -> bool:
        return all(p.seats[seat].out for seat in team)


class Twins(Variant):
    """Titan Twins (section 11)."""

    name = "twins"
    title = "Titan Twins"
    seat_counts = (4,)
    eliminates = False

    def teams(self, seats: Sequence[str]) -> tuple[Team, ...]:
        return tuple(seats[:2]), tuple(seats[2:])

    def towers(self, drawn: dict[str, int]) -> dict[str, int]:
        pairs = [sorted(team, key=lambda seat: -drawn[seat]) for team in self.teams(list(drawn))]
        first, second = sorted(pairs, key=lambda pair: -drawn[pair[0]])
        order = first[0], second[0], first[1], second[1]
        return dict(zip(order, sorted(drawn.values(), reverse=True), strict=True))

    def may_tower_teleport(self, turn: int) -> bool:
        return turn > 1

    def has_lost(self, p: Position, team: Team) -> bool:
        return (
            not any(p.seats[seat].has_titan for seat in team)
            or sum(len(p.legions_of(seat)) for seat in team) <= 1
            or all(p.seats[seat].resigning for seat in team)
        )


VARIANTS = {variant.name: variant for variant in (Variant(), Twins())}
