"""What the compiler leaves to clingo, and what it refuses: each with the rule to blame."""

import numpy as np
import pytest

from ruleshift.asp.clingo_game import ClingoGame
from ruleshift.asp.engines import load_game
from ruleshift.asp.game import FIRST_CODE, NO_MOVE
from ruleshift.asp.problems import InputError
from ruleshift.asp.terms import MAX_DEPTH, compound, parse_term

COUNTER = """
player(ann).  init(n, 1).  init(t, 0).  goal(ann, T) :- holds(t, T).
option(ann, go).  add(t, 1, tick) :- does(_, go).  terminal :- holds(t, 300).
"""
# The first rule that is added to COUNTER stands here.
LINE = 3


def start(game, count=1):
    return game.starts(count)


def going(game, count=1):
    return np.tile(game.encode_move({"ann": "go"}), (count, 1))


def played(game):
    return game.playout(start(game), np.array([0]), max_steps=1000)


def stepped(game):
    states = start(game)
    for _ in range(300):
        states = game.step(states, going(game)).after


# Each rule is at fault in games where `kind` is its number, so that they compile as one.
FAULTY = [
    ("set(n, N * 1000, grow) :- holds(n, N)", "`1000000000*1000` overflows"),
    ("set(n, 2 ** T, grow) :- holds(t, T)", "`2**31` overflows"),
    ("set(n, S, sum) :- S = #sum { 2000000000, X : X = 0..T }, holds(t, T)", "4000000000"),
    ("add(n, 1000000000, grow) :- does(_, go)", "overflow"),
    ("set(n, 10 / (3 - T), share) :- holds(t, T)", "divides by zero"),
    ("set(n, (T - 2147483647 - 1) / (T - 1), edge) :- holds(t, T)", "32 bits"),
    ("set(n, (1; T), either) :- holds(t, T), T > 2", "`n`"),
    ("set(t, 0, again) :- holds(t, 5)", "`t`"),
]


@pytest.mark.parametrize("run", [played, stepped])
@pytest.mark.parametrize("kind", range(len(FAULTY)))
def test_a_fault_names_its_rule(native, run, kind):
    rules = "".join(f"{rule}, param(kind, {at}).\n" for at, (rule, _) in enumerate(FAULTY))
    game = native(f"{COUNTER}{rules}default(kind, 0).").with_parameters({"kind": kind})
    with pytest.raises(InputError) as raised:
        run(game)
    assert FAULTY[kind][1] in str(raised.value)
    assert f"game.lp:{LINE + kind}" in str(raised.value)


def test_an_overflow_that_a_guard_excludes_is_no_fault(native):
    rule = """
    small(T) :- holds(t, T), T < 2.  small(T) :- holds(t, T), T < 0.
    set(n, Big, grow) :- holds(t, T), T < 5, Big = T * 2000000000, small(T).
    """
    game = native(COUNTER + rule)
    assert game.decode_state(played(game).last[0]) == {"n": 2000000000, "t": 300}


@pytest.mark.parametrize(
    ("rule", "limit"),
    [
        ("up(X + 1) :- up(X).  up(T) :- holds(t, T).  option(ann, up) :- up(-1).", "atoms"),
        ("option(ann, pick(X)) :- holds(n, N), X = N..2000000000.", "instances"),
        ("set(n, pair(N, N), doubled) :- holds(n, N).", "parts of one term"),
    ],
)
def test_a_runaway_rule_meets_a_limit(native, rule, limit):
    with pytest.raises(InputError, match=f"game.lp:{LINE}: .* limit of .* {limit}"):
        played(native(COUNTER + rule))


@pytest.mark.parametrize("engine", ["clingo", "native"])
def test_both_engines_nest_terms_as_deep_as_a_log_can_hold(write, engine):
    rule = "set(n, wrap(N), deeper) :- holds(n, N)."
    game = load_game(write("game.lp", COUNTER + rule), engine=engine)
    deepest = parse_term("wrap(" * MAX_DEPTH + "1" + ")" * MAX_DEPTH)
    after = game.step(game.encode_state({"n": deepest.args[0]})[None], going(game)).after
    assert game.decode_state(after[0])["n"] == deepest
    with pytest.raises(InputError, match=f"game.lp:{LINE}: .* {MAX_DEPTH} levels of nesting"):
        game.step(after, going(game))


def test_tables_and_terms_grow_as_needed(native):
    game = native(COUNTER + "option(ann, pick(X, f(X))) :- holds(n, N), X = N..5000.")
    actions = set(map(game.decode, game.legal(start(game))[:, 2].tolist()))
    assert actions == {"go", *(compound("pick", x, compound("f", x)) for x in range(1, 5001))}


def test_what_is_remembered_of_earlier_states_meets_no_limit(native):
    game = native(
        """
        player(ann).  init(t, 0).  goal(ann, 0).  option(ann, go).  default(width, 2).
        near(T, T + D) :- T = 0..2000000000, param(width, W), D = 1..W, W > 2.
        near(T, T) :- T = 0..2000000000, param(width, W), W > 2.
        terminal :- holds(t, T), near(T, U), U < 0.  add(t, 1, tick).
        """
    )
    assert game.playout(start(game), np.array([0]), max_steps=3_000_000).steps[0] == 3_000_000


def test_a_faulty_row_leaves_the_others_alone(native):
    rules = """
    init(cell(1..3), 1).  full(X) :- holds(cell(X), 1).  full(X) :- holds(cell(X), 2).
    add(n, X, X) :- full(X).  add(n, 6 / T, share) :- holds(t, T).
    """
    game = native(COUNTER + rules)
    states = start(game, 3)
    states[:, game.slots["t"]] = [0, 2, 0]
    steps = game.step(states, going(game, 3), strict=False)
    assert steps.faulty.tolist() == [True, False, True]
    assert game.decode_state(steps.after[1])["n"] == 1 + 6 + 3


def test_a_sweep_marks_the_values_that_give_a_fluent_two_starts(native):
    game, seats = native("monopoly"), {compound("seat", "player_2"): np.array([2, 1, 2])}
    moves = np.tile(game.encode_move({"player_1": "done"}), (3, 1))
    steps = game.step(start(game, 3), moves, strict=False, varied=seats)
    assert steps.faulty.tolist() == [False, True, False]
    assert (steps.after[1] == start(game)[0]).all()


@pytest.mark.parametrize("word", [2**31, -(2**31) - 1, NO_MOVE + 10**6, 2**63 - 1, -(2**63)])
def test_a_word_that_is_no_code_is_refused(native, word):
    game = native("pig")
    good, move = start(game, 2), np.tile(game.encode_move({"ann": "roll"}), (2, 1))
    bad, bad_move = good.copy(), move.copy()
    bad[1, 0] = bad_move[1, 0] = word
    for call in [
        lambda: game.legal(bad),
        lambda: game.step(bad, move, strict=False),
        lambda: game.step(good, bad_move),
        lambda: game.step(good, move, varied={"target": np.array([1, word])}, strict=False),
        lambda: game.query(("legal", 2), bad),
        lambda: game.playout(bad, np.arange(2), max_steps=5),
    ]:
        with pytest.raises(ValueError, match="row 1"):
            call()
    assert game.step(good, move).allowed.all()


def test_an_array_of_the_wrong_shape_is_refused(native):
    game = native("pig")
    with pytest.raises(ValueError, match="shape"):
        game.legal(start(game)[:, 1:])
    with pytest.raises(ValueError, match="shape"):
        game.step(start(game, 2), game.encode_move({})[None])


def test_any_valid_words_anywhere_get_an_answer(native):
    game, random = native("monopoly"), np.random.default_rng(0)
    words = [*range(-2, 45), 2**31 - 1, -(2**31), *range(FIRST_CODE, game.encode("newest"))]
    states, moves = start(game, 3000), np.full((3000, len(game.movers)), NO_MOVE)
    for array in (states, moves):
        spoilt = random.random(array.shape) < (0.1 if array is states else 0.5)
        array[spoilt] = random.choice(words, spoilt.sum())
    fines = {"jail_fine": random.integers(-(2**31), 2**31, 3000)}
    steps = game.step(states, moves, strict=False, varied=fines)
    assert 0 < steps.faulty.sum() < 3000
    assert (steps.after[steps.faulty] == states[steps.faulty]).all()


def test_a_game_beyond_the_compiler_runs_on_clingo_with_one_line(write, caplog, cli):
    rule = "option(ann, pair(X, Y)) :- holds(t, 0), 0 < X, 0 < Y, X + Y < 4."
    path = write("game.lp", COUNTER + rule)
    assert isinstance(load_game(path), ClingoGame)
    assert cli("perft", path, 2, "--engine", "native", "--json").json["counts"] == [1, 4, 13]
    (line,) = caplog.messages
    assert f"the rule for `option(ann, pair(X, Y))` at {path}:{LINE}" in line
    assert "bound only by solving its comparisons" in line


@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        (
            "p0 :- holds(t, 0).  option(ann, stop) :- p400."
            + "".join(f" p{link + 1} :- p{link}." for link in range(400)),
            "random",
        ),
        ("prefer(ann, go, X + Y) :- holds(t, 0), 0 < X, 0 < Y, X + Y < 3.", "prefer"),
    ],
    ids=["long chain", "policy"],
)
def test_games_that_clingo_plays_are_reported_as_such(write, caplog, cli, rules, policy):
    path = write("game.lp", COUNTER + rules)
    report = cli("simulate", path, "--games", 1, "--max-steps", 2, "--policy", policy, "--json")
    assert (report.json["engine"], report.json["steps"]) == ("clingo", 2)
    assert len(caplog.messages) == 1


def test_clingo_refuses_a_term_that_keeps_doubling(write):
    rules = """tree(T, 0) :- holds(t, T).
    tree(pair(X, X), K + 1) :- tree(X, K), K < 20.
    option(ann, climb(X)) :- tree(X, 20).
    """
    game = load_game(write("game.lp", COUNTER + rules), engine="clingo")
    with pytest.raises(InputError, match=f"game.lp:{LINE + 1}: .* 100,000 parts"):
        game.legal(start(game))


@pytest.mark.parametrize("engine", ["clingo", "native"])
def test_negated_tuples_are_played_recorded_and_read_back(write, cli, tmp_path, engine):
    rules = """
    player(ann).  init(at, ()).  goal(ann, 0).  terminal :- holds(at, -(1, 2)).
    option(ann, -At) :- holds(at, At), At != -().  option(ann, (1, 2)) :- holds(at, -()).
    set(at, To, moved) :- does(ann, To).
    """
    path, logs = write("game.lp", rules), tmp_path / "logs"
    run = cli("simulate", path, "--games", 1, "--engine", engine, "--record", logs, "--json")
    assert run.json["steps"] == 3
    assert cli("diagnose", path, *logs.iterdir(), "--json").json["novel"] is False


def test_a_view_beyond_the_compiler_leaves_play_compiled(native, caplog):
    game = native(COUNTER + "worth(ann, a, X, Y) :- holds(t, 0), 0 < X, 0 < Y, X + Y < 3.")
    assert played(game).finished[0]
    assert caplog.messages == []
    assert game.query(("worth", 4), start(game))[:, 3:].tolist() == [[1, 1]]
    assert len(caplog.messages) == 1
