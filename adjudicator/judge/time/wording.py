"""A game's clock in words."""

from datetime import timedelta

from adjudicator.durations import spell_duration
from adjudicator.reports.wording import counted
from adjudicator.store.game_values import GameOptions


def in_short(options: GameOptions) -> str:
    if not options.allowed:
        return "no deadlines"
    time = f"{spell_duration(options.allowed)} a decision"
    if options.bank:
        start, increment, cap = map(
            spell_duration, (options.bank, options.increment, max(options.bank, options.bank_cap))
        )
        time = f"a time bank of {start}, plus {increment} a decision, up to {cap}"
    return f"{time}, without weekends" if options.skip_weekends else time


def in_full(options: GameOptions) -> str:
    if not options.allowed:
        return "There are no deadlines."
    time = f"{spell_duration(options.allowed)} for each decision"
    time = in_short(options).removesuffix(", without weekends") if options.bank else time
    stands_in = options.when_late == "captain"
    then = "the captain (the computer) plays that turn for you" if stands_in else "the GM is told"
    sentences = [
        f"You have {time}.",
        f"Saturdays and Sundays ({options.timezone}) do not count." * options.skip_weekends,
        f"After a reminder and {spell_duration(options.grace)} of grace, {then}.",
        f"If you never answer this mail, or miss {misses(options.misses)}, your seat "
        "is offered to a standby." * (stands_in and options.standbys),
        f"You may be away for {options.away_days} days a year.",
    ]
    return " ".join(filter(None, sentences))


def misses(count: int) -> str:
    return f"{count} deadlines in a row" if count > 1 else "a deadline"


def amount(time: timedelta) -> str:
    """Rounded down, so that nobody counts on time that is not there."""
    hours, minutes = time.seconds // 3600, time.seconds // 60 % 60
    parts = [(time.days, "day"), (hours, "hour")] if time.days else [(hours, "hour"), (minutes, "minute")]
    return " and ".join(counted(count, unit) for count, unit in parts if count) or "nothing"
