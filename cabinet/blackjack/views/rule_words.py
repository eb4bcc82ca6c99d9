"""The rules in force, as players are told them."""

from cabinet.blackjack.rules.rulesets import BANK, RULE_SETS, STACK, Rules
from cabinet.blackjack.table.scores.best_runs import Contest
from cabinet.language.languages import Language


def aim(tr: Language, hands: int) -> str:
    if hands:
        return tr("YOUR CHIPS AFTER {hands} HANDS ARE YOUR SCORE.", hands=hands)
    return tr("TURN {chips} CHIPS INTO {bank} TO BREAK THE BANK.", chips=STACK, bank=BANK)


def dealer_rule(tr: Language, rules: Rules) -> str:
    return tr("DEALER HITS SOFT 17") if rules.dealer_hits_soft_17 else tr("DEALER STAYS ON 17")


def tie_rule(tr: Language, rules: Rules) -> str:
    return tr("DEALER WINS TIES") if rules.dealer_wins_ties else tr("TIES COST NOTHING")


def sentences(tr: Language, rules: Rules, *, by_paddle: bool) -> list[str]:
    """Returns all that sets these rules apart."""
    said = [dealer_rule(tr, rules), tie_rule(tr, rules)]
    if totals := rules.double_totals:
        said.append(tr("DOUBLE ON {low} OR {high}", low=min(totals), high=max(totals)))
    else:
        said.append(tr("DOUBLE ON ANY TWO CARDS"))
    if rules.splits:
        said.append(tr("SPLIT EQUAL CARDS ONCE"))
        said.append(tr.counted("{count} DECK", "{count} DECKS", rules.decks))
    elif rules.max_hits_wins:
        said.append(tr("{hits} HITS WITHOUT A BUST WINS", hits=rules.max_hits))
    else:
        said.append(tr("AT MOST {hits} HITS", hits=rules.max_hits))
    if rules.insurance:
        said.append(tr("INSURANCE PAYS 2 TO 1"))
    if rules.surrender:
        said.append(tr("YOU MAY SURRENDER") if by_paddle else tr("HOLD ← TO SURRENDER"))
    return said


def contest_name(tr: Language, contest: Contest) -> str:
    name, *options = contest.rules.split() or [""]
    parts = [tr("OPEN-ENDED RUNS")]
    if contest.hands:
        title = tr.translate(RULE_SETS[name].title) if name in RULE_SETS else name
        hands = tr.counted("{count} HAND", "{count} HANDS", contest.hands)
        parts = [hands, tr("{rules} + OPTIONS", rules=title) if options else title]
    return ", ".join([*parts, tr("HINTS")] if contest.hinted else parts)
