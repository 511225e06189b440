import numpy as np
import pytest

import ruleshift
from ruleshift import InputError, TrainingSettings, assess, train
from ruleshift.planners.neural.esp import Evolution
from ruleshift.planners.neural.lockstep import Fixtures, by_policy, play
from ruleshift.planners.neural.networks import Lessons, Networks
from ruleshift.planners.neural.preparing import prepared
from ruleshift.planners.neural.training import Arena


def test_backpropagation_follows_the_gradient_of_the_cross_entropy():
    random = np.random.default_rng(0)
    network = Networks.random(1, 3, 4, 3, random)
    legal = np.tile([True, True, False], (32, 1))
    lessons = Lessons(random.standard_normal((32, 3), np.float32), legal, np.arange(32) % 2)

    def loss(arrays):
        scores = Networks(*arrays).scores(lessons.inputs)[:, :2]
        return (np.logaddexp(*scores.T) - scores[np.arange(32), lessons.taken]).mean()

    for part, tuned in enumerate(network.tuned(lessons, 1).arrays):
        for place in np.ndindex(tuned.shape):
            moved = [each.astype(np.float64) for each in network.arrays]
            before = loss(moved)
            moved[part][place] += 1e-6
            slope = (loss(moved) - before) / 1e-6
            assert network.arrays[part][place] - tuned[place] == pytest.approx(slope, abs=1e-4)


def test_evolution_plays_well_and_ignores_the_rules_of_conduct(catch, evolved):
    fresh = assess(catch, evolved.network)
    assert (fresh.measure.name, fresh.result.mean) == ("misses", 0)
    assert fresh.conduct["never_left"].rate > 0.2
    assert list(evolved.curve.values()) == sorted(evolved.curve.values(), reverse=True)


@pytest.mark.parametrize("learner", ["backprop", "lamarck"])
def test_examples_teach_a_style_that_costs_points(catch, lazy_play, learner):
    settings = TrainingSettings(learner=learner, population=8)
    network = train(catch, settings, lazy_play, generations=10).network
    fresh = assess(catch, network)
    assert (network.choices(lazy_play) == lazy_play.taken).mean() > 0.97
    assert fresh.conduct["never_left"].rate < 0.03
    assert fresh.result.mean > 20


def test_tuned_weights_are_inherited(catch, lazy_play):
    settings = TrainingSettings(learner="lamarck", population=4, noise=0, examples=2000, choices=1)
    method, random = (
        prepared(Arena(catch), settings, lazy_play, None).method,
        np.random.default_rng(0),
    )
    assert isinstance(method, Evolution)
    population = method.start(random)
    for _ in range(4):
        population = method.step(population, random)
    assert method.start(random).networks.marks(method.lessons)[1].max() < 0.6
    assert population.networks.marks(method.lessons)[1].min() > 0.85


def test_examples_held_back_change_nothing(catch, lazy_play):
    other = ruleshift.scripted_examples(catch, 60, seed=1)
    mixed = type(lazy_play)([*lazy_play.decisions[:40], *other.decisions[40:]])
    for learner in ("backprop", "lamarck"):
        settings = TrainingSettings(learner=learner, population=4, examples=100)
        runs = [train(catch, settings, x, x.games < 40, generations=1) for x in (lazy_play, mixed)]
        assert runs[0].network.text == runs[1].network.text


def test_a_game_with_chance_and_a_rival_is_learned_from_its_fluents():
    pig = ruleshift.load_game("pig")
    network = train(pig, TrainingSettings(population=12), generations=10).network
    assert assess(pig, network, 400).result.mean > 70


def test_a_game_is_the_same_in_any_batch_and_a_cut_off_one_is_lost(catch):
    games = Fixtures.drawn(catch, 9, np.random.default_rng(0))
    choose = by_policy(catch, "random")
    whole = play(catch, games, choose)
    assert (play(catch, games, choose, workers=3).last == whole.last).all()
    assert (play(catch, games.first(2), choose).last == whole.last[:2]).all()
    assert len(set(whole.payoffs.tolist())) > 1
    assert Arena(catch).results(play(catch, games, choose, max_steps=5)).tolist() == [100] * 9


def test_a_long_life_is_played_out_and_a_circle_is_cut_short(write):
    rules = """
        player(me).  init(age, 0).  init(side, 0).  init(fallen, 0).
        option(me, (stand; jump; turn)).
        add(age, 1, stood) :- does(me, stand).
        set(side, 1 - Side, turned) :- does(me, turn), holds(side, Side).
        set(fallen, 1, jumped) :- does(me, jump).
        terminal :- holds(fallen, 1).
        terminal :- holds(age, 400).
        goal(me, Age / 4) :- holds(age, Age).
    """
    game = ruleshift.load_game(write("ledge.lp", rules))
    habits = np.array([game.encode(each) for each in ("turn", "stand", "jump")])
    games = Fixtures.drawn(game, 3, np.random.default_rng(0))
    played = Arena(game).play(games, lambda choices: habits[choices.games])
    assert (played.finished.tolist(), played.payoffs.tolist()) == ([False, True, True], [0, 100, 0])
    assert played.steps[0] < 300


@pytest.mark.parametrize("learner", ["backprop", "esp", "lamarck"])
def test_a_run_that_is_stopped_goes_on_to_the_same_bits(catch, lazy_play, learner, tmp_path):
    settings = TrainingSettings(learner=learner, population=6, examples=200, choices=24)
    given = (catch, settings, None if learner == "esp" else lazy_play)
    whole, broken = tmp_path / "whole.json", tmp_path / "broken.json"

    def interrupt(task, done, total):
        if task == "Generation 8":
            raise KeyboardInterrupt

    unbroken = train(*given, generations=12, checkpoint=whole)
    train(*given, generations=3, checkpoint=broken, workers=3)
    with pytest.raises(KeyboardInterrupt):
        train(*given, generations=12, checkpoint=broken, progress=interrupt)
    assert '"generation":7,' in broken.read_text()
    resumed = train(*given, generations=12, checkpoint=broken, workers=2)
    assert (resumed.network.text, resumed.curve) == (unbroken.network.text, unbroken.curve)
    populations = {each.read_text().partition('"population":[')[2] for each in (whole, broken)}
    assert len(populations - {""}) == 1
    assert sorted(tmp_path.iterdir()) == [broken, whole]


def test_a_checkpoint_of_another_run_is_refused_and_kept(catch, lazy_play, tmp_path):
    options = {"generations": 1, "checkpoint": tmp_path / "run.json"}
    settings = TrainingSettings(learner="backprop")
    train(catch, settings, lazy_play, **options)
    saved = options["checkpoint"].read_text()
    with pytest.raises(InputError, match="`hidden` is 10, and not 3"):
        train(catch, TrainingSettings(learner="backprop", hidden=3), lazy_play, **options)
    with pytest.raises(InputError, match="other examples"):
        train(catch, settings, lazy_play, lazy_play.games > 0, **options)
    assert options["checkpoint"].read_text() == saved
    options["checkpoint"].write_text(saved.replace('"notes":[[', '"notes":[[1,'))
    with pytest.raises(InputError, match="do not fit"):
        train(catch, settings, lazy_play, **options)
