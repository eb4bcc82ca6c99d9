"""The lists of best runs that attract mode shows."""

from typing import NamedTuple

from cabinet.blackjack.table.scores.best_runs import BestRuns, Contest


class ListedRun(NamedTuple):
    initials: str
    chips: int
    rounds_to_bank: int | None  # if it broke the bank


class Listing(NamedTuple):
    contest: Contest
    runs: tuple[ListedRun, ...]
    is_tonight: bool = False


def listings(
    ever: BestRuns, tonight: BestRuns, on_offer: Contest, *, any_rules: bool
) -> list[Listing]:
    """Returns the lists of the games that can be played here, the latest to change first."""

    def listed(lists: BestRuns, contest: Contest) -> tuple[ListedRun, ...]:
        return tuple(
            ListedRun(run.initials, run.chips, run.rounds if run.broke_the_bank else None)
            for run in lists[contest]
        )

    found = []
    for contest in reversed(ever.lists):
        is_on_offer = on_offer == (contest._replace(rules=on_offer.rules) if any_rules else contest)
        if is_on_offer and (runs := listed(ever, contest)):
            found.append(Listing(contest, runs))
            if (lately := listed(tonight, contest)) != runs[: len(lately)]:
                found.append(Listing(contest, lately, is_tonight=True))
    return found or [Listing(on_offer, ())]
