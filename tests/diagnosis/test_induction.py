"""Rules that nobody foresaw are learned from a few games, and then predict fresh ones."""

import random
from functools import cache

import pytest
from recording import as_log, logs, played, world

from ruleshift import InputError, diagnose

TRIES = ("roll", "bank", "steal")
NOVELTIES = {
    "a fee": ("action_effect", "add(score(P), -2, fee) :- does(P, bank), holds(pot, N), N >= 6."),
    "a share": ("action_effect", "add(score(P), N / 2, x) :- does(P, bank), holds(pot, N)."),
    "a bonus for the rival": (
        "action_effect",
        "add(score(R), 1, x) :- does(P, bank), rival(P, R).",
    ),
    "a state trigger": (
        "state_trigger",
        "add(score(P), 3, x) :- does(chance, face(6)), holds(turn, P).",
    ),
    "a cancelled effect": ("state_trigger", "retract(set(pot, _, _)) :- bust."),
    "one more way to bust": ("state_trigger", "bust :- does(chance, face(6))."),
    "an extra turn": (
        "action_effect",
        "retract(set(turn, _, _)) :- does(_, bank), holds(pot, N), N >= 6.",
    ),
    "a new precondition": (
        "action_precondition",
        "refused(P, bank, x) :- option(P, bank), holds(pot, N), N < 5.",
    ),
    "a lifted precondition": ("action_precondition", "retract(refused(ann, bank, empty_pot))."),
    "a new action": (
        "new_entity",
        """option(P, steal) :- option(P, roll).
           refused(P, steal, x) :- option(P, steal), rival(P, R), holds(score(R), N), N < 5.
           add(score(P), 2, x) :- does(P, steal).
           add(score(R), -1, x) :- does(P, steal), rival(P, R).""",
    ),
    "a new outcome": ("new_entity", "default(weight(7), 1)."),
    "a new kind of outcome": (
        "new_entity",
        """chance(cocked, 1) :- holds(phase, rolling).
           set(phase, choosing, x) :- does(chance, cocked).""",
    ),
    "a new fluent": (
        "new_entity",
        "init(busts(P), 0) :- player(P). add(busts(P), 1, x) :- bust, holds(turn, P).",
    ),
    "a new ending": ("new_entity", "terminal :- holds(pot, N), N >= 10."),
    "a win by a margin": (
        "new_entity",
        "winner(P) :- rival(P, R), holds(score(P), N), holds(score(R), M), N >= M + 15.",
    ),
    "a new payoff": ("new_entity", "retract(goal(_, _)). goal(P, N) :- holds(score(P), N)."),
}


@cache
def learned(novelty, seeds=range(4), **options):
    return diagnose(world("pig"), logs(world("pig", novelty), seeds, tries=TRIES), **options)


def misses_in_fresh_games(found, novelty):
    fresh = logs(world("pig", novelty), [100, 101], tries=TRIES)
    return diagnose(world("pig", found.overlay()), fresh, time_limit=0).unexplained


@pytest.mark.parametrize("name", NOVELTIES)
def test_a_learned_rule_predicts_fresh_games(name):
    novelty_class, novelty = NOVELTIES[name]
    found = learned(novelty)
    assert [each.novelty_class for each in found.novelties] == [novelty_class]
    assert (found.unexplained, misses_in_fresh_games(found, novelty)) == (0, 0)


def test_a_summary_names_a_trigger_whose_name_is_part_of_the_effects():
    (novelty,) = learned(NOVELTIES["a new fluent"][1]).novelties
    assert "busts(Player) changes by a further 1 when bust, holds(turn, Player)" in novelty.summary


def test_three_at_once_with_two_on_one_fluent_in_one_step():
    novelty = """
        add(score(P), -2, fee) :- does(P, bank), holds(pot, N), N >= 6.
        add(score(ann), 5, favour) :- does(ann, bank).
        override(bust_face, 2).
    """
    found = learned(novelty, range(8))
    assert (len(found.novelties), found.unexplained) == (3, 0)
    assert misses_in_fresh_games(found, novelty) == 0


# Its rules go through named events, as a larger game's do.
MARKET = """
    player(ada; ben; cy). after(ada, ben; ben, cy; cy, ada). good(wool; salt; tea).
    init(turn, ada). init(phase, acting). init(clock, 0).
    init(coins(P), 20) :- player(P).
    init(has(P, G), false) :- player(P), good(G).
    carries(P, G) :- holds(has(P, G), true).
    load(P, N) :- player(P), N = #count { G : carries(P, G) }.
    option(P, (work; sail; swap(G))) :- holds(turn, P), holds(phase, acting), good(G).
    set(has(P, G), true, swap) :- does(P, swap(G)), not carries(P, G).
    set(has(P, G), false, swap) :- does(P, swap(G)), carries(P, G).
    set(phase, sailing, sail) :- does(_, sail).
    chance(wind(1..3), 1) :- holds(phase, sailing).
    arrives(P, N) :- does(chance, wind(N)), holds(turn, P).
    pays(bank, P, 3, wage) :- does(P, work).
    pays(P, bank, 5, dues) :- arrives(P, _).
    add(coins(P), -N, paid(To, Why)) :- pays(P, To, N, Why), player(P).
    add(coins(P), N, got(From, Why)) :- pays(From, P, N, Why), player(P).
    ends_turn(P) :- does(P, (work; swap(_))).
    ends_turn(P) :- arrives(P, _).
    set(turn, Q, next) :- ends_turn(P), after(P, Q).
    set(phase, acting, next) :- ends_turn(_).
    add(clock, 1, tick) :- ends_turn(_).
    terminal :- holds(clock, 40).  goal(P, 10 * N) :- load(P, N).
"""
AT_THE_MARKET = {
    "everyone pays": "pays(O, P, 2, x) :- does(P, work), player(O), O != P.",
    "a cancelled payment": "retract(pays(P, _, _, dues)) :- carries(P, wool).",
    "so much for each thing": "pays(P, bank, 2 * N, x) :- arrives(P, _), load(P, N).",
    "a share on top of the payoff": """
        retract(goal(P, _)) :- player(P).
        goal(P, Old + N / 5) :- was(goal(P, Old)), holds(coins(P), N).""",
    "an outcome that ends the turn": """
        chance(fog, 1) :- holds(phase, sailing).
        ends_turn(P) :- does(chance, fog), holds(turn, P).""",
}

RING = """
    player("A"; "B"). after("A", "B"; "B", "A"). good(salt; silk).
    default(cost(salt), 2). default(cost(silk), 3).
    init(control, ("A", act)). init(clock, 0).
    init((at(P); coins(P)), 0) :- player(P).
    option(P, (travel; buy(G))) :- holds(control, (P, act)), good(G).
    add(coins(P), -N, buy) :- does(P, buy(G)), param(cost(G), N).
    set(control, (P, throw), go) :- does(P, travel).
    chance(pips(1..4), 1) :- holds(control, (_, throw)).
    reaches(P, (X + N) \\ 7) :- does(chance, pips(N)), holds(control, (P, _)), holds(at(P), X).
    set(at(P), To, go) :- reaches(P, To).
    set(control, (Q, act), next) :- reaches(P, _), after(P, Q).
    add(clock, 1, tick) :- does(_, _).
    terminal :- holds(clock, 90).  goal(P, N) :- holds(coins(P), N).
"""
ON_THE_RING = {
    "a state held in a tuple": """
        option(P, beg) :- holds(control, (P, act)).
        set(control, (Q, act), x) :- does(P, beg), after(P, Q).""",
    "meeting on a square": "add(coins(P), 1, x) :- reaches(P, To), after(P, Q), holds(at(Q), To).",
    "one more of a kind": "good(spice). default(cost(spice), 7).",
}


def assert_learned(game, novelty, games=5, **options):
    changed = world(game, novelty)
    found = diagnose(world(game), logs(changed, range(games), **options))
    fresh = diagnose(found.game, logs(changed, [100, 101], **options), time_limit=0)
    assert (found.novel, found.unexplained, fresh.unexplained) == (True, 0, 0), str(found)
    return found


@pytest.mark.parametrize("name", AT_THE_MARKET)
def test_rules_are_learned_in_the_games_own_events(name, write):
    found = assert_learned(write("market.lp", MARKET), AT_THE_MARKET[name], games=2)
    assert sum(len(each.rules) for each in found.novelties) <= AT_THE_MARKET[name].count(":-")


@pytest.mark.parametrize("name", ON_THE_RING)
def test_a_game_in_another_style_is_learned_too(name, write):
    assert_learned(write("ring.lp", RING), ON_THE_RING[name])


def test_a_rule_about_an_unobserved_fluent_is_learned_from_what_follows():
    again = "retract(set(phase, choosing, _)) :- does(chance, face(6))."
    found = assert_learned(
        "pig", again, games=3, observed={"pot", "turn", "score(ann)", "score(bob)"}
    )
    assert "phase" in found.overlay()


def test_a_threshold_that_is_only_bounded_is_given_as_an_interval():
    def banking(pot, gain):
        return [
            {"resync": {"pot": pot, "turn": "ann", "score(ann)": 0}},
            {"does": {"ann": "bank"}, "changes": {"pot": 0, "turn": "bob", "score(ann)": gain}},
        ]

    header = played(world("pig"), 1)[0]
    lines = [line for pot in (3, 7, 14, 18, 5, 23) for line in banking(pot, pot - 2 * (pot > 10))]
    (novelty,) = diagnose(world("pig"), [as_log([header, *lines])]).novelties
    assert [(each.low, each.high) for each in novelty.hypothesis.bounds] == [(8, 14)]
    assert ">= 10." in novelty.rules[0]


def test_a_rule_that_begins_in_mid_log_is_dated():
    fee = "add(score(P), -1, fee) :- does(P, bank)."
    found = diagnose(world("pig"), [*logs(world("pig"), [1, 2]), *logs(world("pig", fee), [3])])
    (novelty,) = found.novelties
    assert (novelty.onset.after.file, novelty.onset.by.file) == ("game_2.jsonl", "game_3.jsonl")
    assert misses_in_fresh_games(found, fee) == 0


def test_noise_is_left_unexplained_and_not_memorised():
    lines = played(world("pig", "override(target, 150)."), 1, most_steps=120)
    chooser = random.Random(1)
    throws = [index for index, line in enumerate(lines) if line.get("changes", {}).get("pot")]
    for index in sorted(chooser.sample(throws, 5), reverse=True):
        true = lines[index]["changes"]["pot"]
        lines[index]["changes"]["pot"] += chooser.randrange(20, 90)
        lines.insert(index + 1, {"resync": {"pot": true}})
    found = diagnose(world("pig", "override(target, 150)."), [as_log(lines)])
    assert (found.unexplained, [each.rules for each in found.novelties]) == (5, [()])
    assert "expected" in str(found)


def test_one_odd_line_is_not_memorised_by_the_clock(write):
    ring = write("ring.lp", RING)
    fluke = """
        odd :- does(_, _), holds(clock, 40).
        add(coins(P), 7, x) :- odd, player(P).
        add(clock, 1, x) :- odd."""
    found = diagnose(world(ring), logs(world(ring, fluke), [1]))
    assert (found.unexplained, [each.rules for each in found.novelties]) == (1, [()])


def test_the_time_limit_leaves_the_rest_unexplained():
    found = learned(NOVELTIES["a fee"][1], time_limit=0)
    assert (found.timed_out, found.novel, found.unexplained > 0) == (True, True, True)
    assert "time limit" in str(found)


def test_users_can_extend_the_hypothesis_language(write):
    squared = "add(score(P), N * N / 10, x) :- does(P, bank), holds(pot, N)."
    language = write("squares.lp", "amount(Q * Q / Divisor, 3) :- quantity(Q), Divisor = 1..20.")
    found = learned(squared, hypotheses=(language,))
    assert len(found.novelties) == 1
    assert misses_in_fresh_games(found, squared) == 0


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("amout(1, 1).", "not part of the language"),
        ("size(onsett, 1).", "Did you mean `onset`"),
        ("amount(Q + K, 1) :- quantity(Q).", "`K` ranges over"),
        ("test(1) :- quantity(Q).", "one comparison"),
        ("test(1) :- quantity(Q), holds(pot, Q), Q > 1.", "cannot be used"),
    ],
)
def test_a_mistake_in_the_language_names_its_line(write, text, message):
    with pytest.raises(InputError, match=rf"(?s)more.lp:1: .*{message}"):
        diagnose(world("pig"), [], hypotheses=[write("more.lp", text)])
