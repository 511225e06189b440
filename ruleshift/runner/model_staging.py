"""Sets up and runs the adaptation that a scenario names."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path

from ruleshift.adapters.logs import read_log
from ruleshift.asp import catalogue
from ruleshift.asp.engines import load_game
from ruleshift.asp.files import write_text
from ruleshift.asp.language import vocabulary
from ruleshift.asp.language.reading import Layer, read_layer
from ruleshift.asp.rules import load_rules
from ruleshift.documents.fields import named_by
from ruleshift.documents.yaml_reader import Items, Scalar
from ruleshift.reasoner.diagnosis.diagnose import diagnose
from ruleshift.redesign.adapting import adapt
from ruleshift.redesign.offers import Adaptation
from ruleshift.redesign.reading import ModelFile, read_model
from ruleshift.redesign.splicing import Splicer
from ruleshift.runner.model_cases import ModelCase
from ruleshift.runner.staging import before_line, inline_rules

_SHARED = {name for name, _ in vocabulary.PREDICATES}


def adaptation_of(case: ModelCase, scratch: Path, *, renamed: bool = False) -> Adaptation:
    """Inline and learned rules are written in `scratch`, since a model can name only files."""
    setting = case.setting
    assert setting.adapt
    file, overlays = read_model(named_by(setting.adapt, "model")), list[Path]()
    for number, own in enumerate(case.settings):
        overlays += [
            catalogue.find_overlay(named_by(x, "novelty"), file.game) for x in own.overlays
        ]
        if own.rules:
            load_rules(file.game, [*file.model.overlays, *overlays, inline_rules(own.rules)])
            write_text(path := scratch / f"rules_{number}.lp", own.rules.value)
            overlays.append(path)
    if setting.learned_from:
        seen = before_line(read_log(named_by(setting.learned_from, "log")), setting.line)
        game = load_game(file.game, file.model.overlays)
        write_text(path := scratch / "learned.lp", diagnose(game, [seen]).overlay())
        overlays.append(path)
    games = setting.games.value if setting.games else None
    if renamed:
        # Its edits are compared by their own effects, so it needs no final games.
        (file, overlays), games = _renamed(file, overlays, scratch / "renamed"), 1
    return adapt(
        file,
        overlays,
        repair=bool(setting.repair),
        traces=[named_by(each, "trace") for each in setting.trace],
        patterns=[named_by(each, "patterns") for each in setting.patterns],
        games=games,
        most_edits=setting.most_edits.value if setting.most_edits else None,
        max_steps=setting.max_steps.value if setting.max_steps else None,
        seed=setting.seed.value if setting.seed else 0,
    )


def _renamed(
    file: ModelFile, overlays: Sequence[Path], folder: Path
) -> tuple[ModelFile, list[Path]]:
    """The game's own predicates get names that mean nothing, and sort the other way round."""
    layers: list[Layer] = [
        load_rules(file.game).layers[1],
        *file.model.overlays,
        *map(read_layer, overlays),
    ]
    heads = {rule.head.name for layer in layers for rule in layer.rules if rule.head.args}
    own = sorted(heads - _SHARED - file.model.named.keys(), reverse=True)
    names = {name: f"p{number:04}" for number, name in enumerate(own)}

    def disguised(text: str) -> str:
        return re.sub(r"\b\w+(?=\(|/\d+\.)", lambda found: names.get(found[0], found[0]), text)

    paths = [folder / f"layer_{number}.lp" for number in range(len(layers))]
    for path, layer in zip(paths, layers, strict=True):
        write_text(path, disguised(layer.text) or f"% Empty{catalogue.MEANT_EMPTY}")
    splicer = Splicer(file.text)
    named = [value for key in ("game", "with") for k, value in file.data.items() if k == key]
    scalars = [e for value in named for e in (value if isinstance(value, Items) else [value])]
    for scalar, path in zip(scalars, paths, strict=False):
        assert isinstance(scalar, Scalar)
        splicer.rewrite(scalar, path.name)
    write_text(model := folder / file.path.name, disguised(splicer.result()))
    return read_model(model), paths[len(scalars) :]
