"""Adapts a model: finds the tasks concerned, retrieves patterns, and tries their edits in turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from ruleshift.asp import catalogue
from ruleshift.asp.engines import Engine, game_for, load_game
from ruleshift.asp.game import Game
from ruleshift.asp.language.reading import read_layer
from ruleshift.asp.progress import Progress, silent
from ruleshift.planners.adaptation.blame import Fault, fault_in
from ruleshift.planners.adaptation.effects import Aim, Effect
from ruleshift.planners.adaptation.findings import Findings
from ruleshift.planners.adaptation.following import follow_changes
from ruleshift.planners.adaptation.inquiry import Inquiry
from ruleshift.planners.adaptation.patterns import Patterns
from ruleshift.planners.adaptation.pursuing import blame, pursue, survey
from ruleshift.planners.adaptation.reasons import cited
from ruleshift.planners.adaptation.situation import Situation
from ruleshift.planners.adaptation.trials import FIRST_LOOK, Trials
from ruleshift.planners.tasks.arena import Against
from ruleshift.planners.tasks.knowledge import believed
from ruleshift.planners.tasks.traces import Trace, read_trace
from ruleshift.redesign.offers import Adaptation, Offer, free_path
from ruleshift.redesign.reading import ModelFile, as_file
from ruleshift.redesign.rewriting import check_editable, seen_from
from ruleshift.redesign.session import Session

SECONDS = 20


def if_it_helps(offer: Offer) -> bool:
    return offer.helps


def adapt(
    model: str | Path | ModelFile,
    overlays: Iterable[str | Path] = (),
    *,
    consent: Callable[[Offer], bool] = if_it_helps,
    repair: bool = False,
    traces: Iterable[str | Path | Trace] = (),
    patterns: Iterable[str | Path] = (),
    against: Against | None = None,
    games: int | None = None,
    seconds: float = SECONDS,
    most_edits: int | None = None,
    max_steps: int | None = None,
    engine: Engine | None = None,
    seed: int = 0,
    progress: Progress = silent,
) -> Adaptation:
    """Adapts to the overlays. With none, or with `repair` or `traces`, it repairs a failure.

    `consent` accepts or rejects each edit, or raises EOFError to stop. Nothing is written.
    `seconds` is an allowance of counted work, so the same arguments give the same result.
    """
    file = as_file(model)
    check_editable(file)
    library, names = Patterns(patterns), list(overlays)
    stored = [e if isinstance(e, Trace) else read_trace(e, file.model.named) for e in traces]
    repair = repair or bool(stored) or not names
    progress("Playing the model as it is", 0, 0)
    published = load_game(file.game, (), engine)
    known = rules = believed(published.rules, file.model.overlays)
    # A shipped model is worked on as if it lay where its adaptation will.
    start, novelties = replace(file, path=free_path(file)), []
    for name in names:
        layer = read_layer(catalogue.find_overlay(name, known.name))
        if layer.rules and (changed := believed(rules, [layer])) is not rules:
            rules = changed
            novelties.append(seen_from(name, start.path))
    old_world = published if known is published.rules else game_for(known, engine)
    world = game_for(rules, engine) if novelties else old_world
    trials = Trials(
        file.model,
        published,
        world,
        against=against,
        seconds=seconds,
        max_steps=max_steps,
        seed=seed,
    )

    progress("Following the rules", 0, 0)
    findings = Findings(Inquiry(file.model, known, rules, trials.samples))
    follow_changes(findings)
    fault = fault_in(file.model, stored or trials.traces()) if repair else None
    if fault:
        blame(findings, fault)
    felt = bool(findings.affected) and _is_felt(findings, trials, old_world)
    if findings.affected or fault:
        survey(findings)

    session = Session(start, novelties, trials, None if repair else old_world, fault)
    session.run(library, Situation(findings), consent, most_edits, progress, felt=felt)
    progress("Playing on fresh seeds", 0, 0)
    final = trials.final(file.model, session.current.model, games)
    notes = [str(fault)] if fault else []
    if not session.edits:
        notes += _why_not(findings, session, fault, repair=repair, has_change=bool(novelties))
    if left := findings.inquiry.unfollowed:
        notes.append(f"Changed rules left unfollowed: {left}. Adapt to one change at a time.")
    final = final.toward(Aim(fault.task if fault and session.keeps_goals else None))
    affected = list(findings.affected)
    tried, notes = list(session.tried.values()), [*notes, *session.notes]
    return Adaptation(file, session.current, session.edits, tried, final, affected, fault, notes)


def _is_felt(findings: Findings, trials: Trials, old_world: Game) -> bool:
    """Whether the model's games go otherwise now. A goal that it has lost is worth pursuing."""
    if not trials.is_cheap:
        return True
    model = findings.inquiry.model
    shift = Effect(trials.games(model, FIRST_LOOK, old_world), trials.games(model, FIRST_LOOK))
    if lost := next((task for task in model.tasks[::-1] if shift.loses(task.name)), None):
        pursue(findings, lost if lost.makes else model.root, doubtful=True)
    return not shift.is_none


def _why_not(
    findings: Findings, session: Session, fault: Fault | None, *, repair: bool, has_change: bool
) -> Sequence[str]:
    if session.tried:
        return ["Patterns applied, and none of their edits was accepted."]
    if fault:
        return [f"No pattern applies: no action, number or order of steps bears on `{fault.task}`."]
    if repair:
        return ["No pattern applies: no task failed, so there is nothing to repair."]
    if not has_change:
        return ["No pattern applies: the model knows these rules already."]
    if not findings.affected:
        origins = dict.fromkeys(cited(touch.origin) for touch in findings.inquiry.touches)
        ends = [f"It starts from: {origin}" for origin in list(origins)[:3] if origin]
        return ["No pattern applies: no chain of influence leads from the change to a goal.", *ends]
    tasks = ", ".join(f"`{name}`" for name in findings.affected)
    return [
        f"No pattern applies: the change could bear on {tasks}, but the model takes no action "
        "that it concerns, and has none to take."
    ]
