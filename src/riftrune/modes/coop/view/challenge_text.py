"""Words a challenge from its data, so that the text stays right when a number changes."""

from riftrune.engine.text.translator import Translator
from riftrune.modes.coop.challenges import Standing
from riftrune.modes.coop.rules.challenge_definitions import Challenge
from riftrune.presentation.text.numbers import abbreviated


def goal_text(tr: Translator, challenge: Challenge) -> str:
    """The feat with all its conditions, as in "Beat a boss · no hops · depth 2 or deeper"."""
    conditions = [
        tr("challenge.at_most" if most else "challenge.none", feat=_name(tr, feat), most=most)
        for feat, most in challenge.at_most.items()
    ]
    for kind, name in (("character", challenge.character), ("weapon", challenge.weapon)):
        if name:
            conditions.append(tr(f"challenge.with_{kind}", name=tr.name(kind, name)))
    if challenge.depth:
        conditions.append(tr("challenge.from_depth", depth=challenge.depth))
    earlier = challenge.after and tr.name("challenge", challenge.after)
    if challenge.over_all_runs and earlier:
        conditions.append(tr("challenge.over_runs_after", name=earlier))
    elif challenge.over_all_runs:
        conditions.append(tr("challenge.over_all_runs"))
    elif challenge.at_least > 1 and challenge.feat not in ("wave", "level"):
        conditions.append(tr("challenge.in_one_run"))
    if earlier and not challenge.over_all_runs:
        conditions.append(tr("challenge.after", name=earlier))
    return " · ".join([_feat_text(tr, challenge), *conditions])


def count_text(tr: Translator, standing: Standing) -> str:
    return f"{abbreviated(tr, standing.have)}/{abbreviated(tr, standing.challenge.at_least)}"


def reward_address(challenge: Challenge) -> str:
    """Under which the reward's name and icon are found."""
    ultimate = challenge.unlocks.ultimate
    return f"ability.{ultimate}" if ultimate else challenge.reward


def reward_name(tr: Translator, challenge: Challenge) -> str:
    return tr.name(*reward_address(challenge).split("."))


def reward_kind(tr: Translator, challenge: Challenge) -> str:
    return tr(f"challenge.reward.{challenge.reward.partition('.')[0]}")


def _feat_text(tr: Translator, challenge: Challenge) -> str:
    count, once = challenge.at_least, tr.get(f"feat.first.{challenge.feat}")
    if challenge.different:
        goal = once or _name(tr, challenge.feat)
        return tr(f"challenge.different.{challenge.different}", count=count, goal=goal)
    text = once if count == 1 and once else tr(f"feat.goal.{challenge.feat}", count=count)
    text = text.replace(str(count), abbreviated(tr, count))
    if not challenge.subject:
        return text
    return tr("challenge.subject", goal=text, name=tr.name(*challenge.subject.split(".")))


def _name(tr: Translator, feat: str) -> str:
    return tr(f"feat.name.{feat}")
