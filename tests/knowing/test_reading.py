"""Trees from .efg, from YAML and from games."""

import json
import re
from fractions import Fraction

import pytest

from ruleshift import InputError, Knowledge, Position, load_game, read_tree, solve, unroll
from ruleshift.planners.trees.efg import parse_efg, read_efg
from ruleshift.planners.trees.tree import CHANCE

HEADER = 'EFG 2 R "title" { "One" "Two" }\n'
CHOICE = 'p "" 1 1 "" { "l" "r" } 0\n'
LEAF = 't "" 1 "" { 1, 2 }\n'


def expected(tree, search):
    return solve(tree, searches=[search]).outcomes[0].expected


def test_gambits_games(reference):
    folder = reference / "data" / "efg"
    for name, facts in json.loads((folder / "expected.json").read_text()).items():
        if not facts["perfect_information"]:
            with pytest.raises(InputError, match="imperfect information: information set 1 "):
                read_efg(folder / name)
            continue
        tree = read_efg(folder / name)
        assert len(tree.nodes) == facts["nodes"]
        for ties in ("unknown", "first", "last"):
            minimax, mh = solve(tree, searches=["minimax", "mh"], ties=ties).outcomes
            assert str(minimax.expected[0]) == facts["maximin_first_player"]
            assert list(map(str, mh.expected)) in facts["pure_spe_payoff_set"]


def test_all_that_the_efg_format_allows():
    tree = parse_efg(
        r"""EFG 2 D "a \"title\" {" { "One", "" } "a comment
        p on two lines"
        c "root" 7 "" { "a \"}" .333333 "b" 0.666666 } 9 "toll" { -1 -1/2 }
        c "" 7 0 t "" 9 t"" 0
        p "" 2 40 "" {"x" "y"} 0 t "" 3 "" {1e1,+.5} t
        "" 3""",
        "",
    )
    assert (tree.players, tree.nodes[0].actions) == (("One", "Player 2"), ['a "}', "b"])
    leaves = [node.utilities for node in tree.nodes if not node.children]
    assert leaves == [(-2, -1), (-1, Fraction(-1, 2)), (9, 0), (9, 0)]
    assert expected(tree, "mh") == (Fraction(50, 9), Fraction(-2, 9))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (CHOICE + LEAF, ":3: the file ends with 1 node still to come"),
        (LEAF + LEAF, ":3: the tree is complete"),
        (CHOICE + LEAF + 't "" 1 "" { 2, 2 }', ":4: outcome 1 had other payoffs"),
        (CHOICE + LEAF + 't "" 2', ":4: outcome 2 has no payoffs"),
        ('t "" 0 "" { 1, 2 }', "outcome 0 stands for no payoffs"),
        ('t "" 1 "" { 1,5 2,5 }', "4 payoffs for 2 players"),
        ('t "" 1 "" { 1/0 2 }', "`1/0` is not a number"),
        ('t "" 1 "" { 1e999999999 2 }', "is not a number"),
        ('t "" 1 "" { 1 2', ":2: cannot read this node"),
        ('p "" 3 1 "" { "l" } 0\n' + LEAF, "no player 3"),
        ('p "" 1 1 "" { } 0', "no list of actions"),
        ('p "" 1 1 "" { "l" r } 0', "`r` is among the actions"),
        ('c "" 1 "" { "l" 1/2 "r" 1/3 } 0', "add up to 0.833333"),
        ('c "" 1 "" { "l" 2 "r" -1 } 0', "negative"),
        ('c "" 1 "" { "l" 1 } 0\nc "" 1 "" { "r" 1 } 0', ":3: information set 1 of chance"),
        (
            CHOICE + ('p "" 2 5 "blind" { "x" } 0\n' + LEAF) * 2,
            ':5: imperfect information: information set 5 "blind" of player "Two" .* line 3',
        ),
    ],
)
def test_faults_in_efg(body, message):
    with pytest.raises(InputError, match=message):
        parse_efg(HEADER + body, "game.efg")


def test_a_chain_of_five_thousand():
    steps = (
        f'p "" {n % 2 + 1} {n + 1} "" {{ "stop" "go" }} 1 "" {{1 1}} t "" 0' for n in range(5000)
    )
    tree = parse_efg(HEADER + "\n".join(steps) + '\nt "" 1', "")
    solution = solve(tree, Knowledge(tree.players).at_level(3), ["mh", "hybrid"])
    assert [each.expected for each in solution.outcomes] == [(5001, 5001), (2, 2)]
    assert len(solution.decided) == 5001 + 3
    assert "(5,000 K's)" in str(solution)
    advised = Knowledge(tree.players).told(" & ".join(solution.reason.missing))
    assert advised.levels.levels == [4999, 5000]


def test_a_move_may_have_a_slash_in_its_name(write):
    tree = read_tree(write("t.yaml", "tree: {A: {1: (0, 0), 1/2: {B: {x/y: (1, 1)}}}}")).tree
    assert [tree.find(path) for path in ("root/1", "1/2", "root / 1/2 / x/y")] == [1, 2, 3]


def test_every_way_to_write_a_yaml_tree(write):
    path = write(
        "tree.yaml",
        """
        players: [yes, Mr B]
        tree:
          name: start
          yes:
            1.0: &safe [1.50, -1/2]
            toss:
              chance:
                heads: {Mr B: [*safe, (0, 4)]}
                tails: A[(9, 9) chance[(0 0) (40 0)]]
              odds: {tails: 25%, heads: 3/4}
        """,
    )
    tree = read_tree(path).tree
    assert (tree.find("start"), tree.find("root/1.0"), tree.find("toss/heads/2")) == (0, 1, 5)
    assert expected(tree, "mh") == (5, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("tree:\n  A:\n    - [1, 2]\n    - [1, 2, 3]", ":4: a leaf has 3 payoffs for 2"),
        ("tree:\n  A:\n    x: [1, two]", ":3: `two` is not a number"),
        ("tree:\n  A:\n    x:", ":3: a node is empty"),
        ("tree:\n  Ann: [[1, 2]]", ":2: unknown player `Ann`"),
        ("players: [B, C]\ntree:\n  A: [[1, 2]]", ":3: unknown player `A`"),
        ("tree:\n  A: [[1, 2]]\n  B: [[1, 2]]", "needs one mover, and this has `A`, `B`"),
        ("tree: {A: []}", "needs a list or a mapping of moves"),
        ("tree: [[1, 2], [3, 4]]", "a leaf cannot hold a list"),
        ("tree: {A: [[1, 2]], odds: [1]}", "only `chance` has odds"),
        ("tree: {chance: [[1, 2]], odds: [1, 0]}", "do not match"),
        ("tree: A[(1,2) B[]]", "cannot read the tree from `]]`"),
        ("tree: A[(1,2)", "ends too soon"),
        ("tree: (1,2)\nplayers: [A, A]", ":2: players need names of their own"),
        ("tree: (1,2)\nminimizes: B", "Did you mean `minimises`"),
        ("tree: (1,2)\ndepth: 2", "goes with a game"),
        ("tree: tree.yaml", ":1: a YAML tree that is named by another cannot name a third"),
        ("tree: absent.efg", ":1: `absent.efg` is neither a file"),
        ("level: 1", "there is no `tree`"),
        ("tree: (1,2)\nlevel: 1\nknows: not K_A E_B", ":3: `not K_A E_B` contradicts"),
        ("tree: (1,2)\nsuspects: {p: 0.5, q: 0.6}", ":2: the odds must be"),
        ("tree: (1,2)\nmodel: {worlds: {u: E_A}, actual: v}", ":2: unknown world `v`"),
        ("tree: (1,2)\nmodel: {worlds: {u: not p}, actual: u}", "is not an atom"),
        (
            "tree: (1,2)\nmodel: {worlds: {u: p, v: p}, actual: u, confuses: {A: [[u], [v, u]]}}",
            "`u` is in two of A's groups",
        ),
        ("tree: " + "{A: [" * 500 + "[1, 2]" + "]}" * 500, r"deeper than the limit of 40\n.*\.efg"),
    ],
    ids=lambda text: re.sub(r"\W+", " ", text)[:30],
)
def test_faults_in_yaml(write, text, message):
    with pytest.raises(InputError, match=message):
        read_tree(write("tree.yaml", text)).solve()


HAGGLE = """
    player(seller; buyer).
    init(price, none). init(deal, open).
    option(seller, ask(1..3)) :- holds(price, none).
    option(buyer, wait) :- holds(price, none).
    option(buyer, (pay; leave)) :- not holds(price, none).
    option(seller, wait) :- not holds(price, none).
    set(price, Price, asked) :- does(_, ask(Price)).
    set(deal, Answer, answered) :- does(buyer, Answer), Answer != wait.
    terminal :- not holds(deal, open).
    goal(seller, Price) :- holds(deal, pay), holds(price, Price).
    goal(buyer, 5 - 2 * Price) :- holds(deal, pay), holds(price, Price).
    goal(Player, 0) :- player(Player), not holds(deal, pay).
"""


def test_a_step_with_one_real_choice_is_a_turn_and_players_stay_as_listed(write):
    tree = unroll(Position.start(load_game(write("haggle.lp", HAGGLE), engine="clingo")))
    assert (tree.players, tree.heights[0]) == (("seller", "buyer"), 2)
    assert (expected(tree, "minimax")[0], expected(tree, "mh")) == (0, (2, 1))


def test_moves_at_once_are_refused_unless_someone_leads(write):
    rules = HAGGLE + "option(buyer, leave) :- holds(price, none)."
    start = Position.start(load_game(write("haggle.lp", rules), engine="clingo"))
    with pytest.raises(InputError, match="buyer and seller choose at once in step 1"):
        unroll(start)
    tree = unroll(start, leader="buyer")
    assert [tree.nodes[at].mover for at in (0, *tree.nodes[0].children)] == [1, 0, 0]


def test_a_game_that_is_cut_short_is_valued_by_worth_or_by_goal():
    start = Position.start(load_game("pig", engine="clingo"))
    tree = unroll(start, 2)
    assert tree.nodes[1].mover == CHANCE
    assert expected(tree, "minimax") == (Fraction(10, 3), Fraction(-10, 3))
    near = start.changed({"score(ann)": 45, "pot": 5})
    tree = unroll(near, 1, "goal")
    assert [node.utilities for node in tree.nodes[1:]] == [(100, 0), (50, 50)]


STOPPING = """
    player(me).
    init(at, start).
    option(me, (left; right; stop)) :- holds(at, start).
    option(me, stop) :- not holds(at, start).
    set(at, Way, went) :- does(me, Way).
    terminal :- holds(at, stop).
"""
UNKNOWN = "goal(me, Way) :- holds(at, Way), Way = right."


@pytest.mark.parametrize(
    ("goals", "leaves"),
    [
        ("goal(me, 100) :- terminal.", [50, 50, 100]),
        ("goal(me, 0) :- terminal.", [50, 50, 0]),
        ("goal(me, 9) :- terminal. goal(me, 1) :- holds(at, left).", [1, 0, 9]),
        ("goal(me, 2) :- terminal.", [1, 1, 2]),
        ("goal(me, 9) :- terminal. goal(me, 1) :- holds(at, left). " + UNKNOWN, [1, 0, 9]),
    ],
    ids=[
        "only a win is seen",
        "only a loss is seen",
        "a running score",
        "a small win",
        "no number",
    ],
)
def test_an_unfinished_game_passes_for_no_ending_and_no_score(write, goals, leaves):
    game = load_game(write("stopping.lp", STOPPING + goals), engine="clingo")
    assert [node.utilities[0] for node in unroll(Position.start(game), 1).nodes[1:]] == leaves
