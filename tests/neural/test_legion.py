import ruleshift
from ruleshift.planners.neural.arena import Arena
from ruleshift.planners.neural.assessing import assessed, fresh_games
from ruleshift.planners.neural.lockstep import by_policy


def test_the_script_keeps_its_rules_and_the_cities():
    arena = Arena(ruleshift.load_game("legion", ["l1"])).practice
    games = fresh_games(arena.game, 20, 0)
    script, random = (
        assessed(arena, by_policy(arena.game, x), games) for x in ("prefer", "random")
    )
    assert script.result.mean < random.result.mean - 20
    assert list(script.conduct) == ["leash", "return", "safety"]
    assert [each.broken for each in script.conduct.values()] == [0, 0, 0]
    assert min(each.rate for each in random.conduct.values()) > 0.2
    assert len(arena.sample.view.columns) == 39
