"""The report as one HTML page, with no script and nothing to fetch."""

from collections import Counter
from typing import NamedTuple

import jinja2

from cabinet.coins import books, collection
from cabinet.coins.currency import in_full
from cabinet.coins.wording import plural
from cabinet.route.report import charts, venues
from cabinet.route.report.charts import Bar
from cabinet.route.report.gathering import CabinetReport, Route
from cabinet.store.books.packing import printable
from cabinet.store.books.shifts import added


class Takings(NamedTuple):
    """The whole route's, in one currency."""

    currency: str
    total: int
    by_cabinet: list[tuple[CabinetReport, int]]  # the most first
    by_week: list[Bar]


def render(route: Route) -> str:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "added": added,
        "amount": in_full,
        "by_card": books.by_card,
        "day": charts.day_in_words,
        "difference": collection.difference,
        "due": collection.due,
        "free_hours": charts.free_hours,
        "hours_on": books.hours_on,
        "in_the_box": books.in_the_box,
        "mean_game": books.mean_game,
        "plural": plural,
        "printable": printable,
        "refunds": books.refunds,
        "takings": books.takings,
    }
    in_use = [each for each in route.cabinets if not each.is_retired]
    latest = [each.collections[-1] for each in in_use if each.collections]
    return templates.get_template("page.html").render(
        cabinets=route.cabinets,
        in_use=in_use,
        latest=added(each.counts for each in latest),
        uncollected=added(each.uncollected for each in in_use),
        on_free_play=[(each, hours) for each in in_use if (hours := _lately_free(each))],
        takings=_takings(route.cabinets),
        venues=_venues(route.cabinets),
        not_collected=added(each.uncollected for each in route.cabinets),
        left_out=route.left_out,
        by_collection=charts.by_collection,
        by_week=charts.by_week,
    )


def _venues(cabinets: list[CabinetReport]) -> list[venues.Venue]:
    """Returns none for a route on which no venue was ever named."""
    if not any(venues.key(made.site) for each in cabinets for made in each.collections):
        return []
    return venues.of_the_route((each.identity, each.collections) for each in cabinets)


def _lately_free(cabinet: CabinetReport) -> float:
    """Returns the hours on free play in its latest collection and since."""
    latest = (each.counts for each in cabinet.collections[-1:])
    return charts.free_hours(added((*latest, cabinet.uncollected)))


def _takings(cabinets: list[CabinetReport]) -> list[Takings]:
    taken = [(each, books.takings(each.total) or {each.currency: 0}) for each in cabinets]
    found = []
    for currency, _ in Counter(c for _, amounts in taken for c in amounts).most_common():
        ranked = [(each, amounts[currency]) for each, amounts in taken if currency in amounts]
        ranked.sort(key=lambda pair: -pair[1])
        weeks = charts.route_by_week((each for each, _ in ranked), currency)
        found.append(Takings(currency, sum(amount for _, amount in ranked), ranked, weeks))
    return found
