"""Generates safe, stratified games that use the whole rule language, and positions to try."""

from typing import NamedTuple

from hypothesis import strategies as st

from ruleshift.asp.terms import parse_term

PRELUDE = """
#const k = 2.  #const tag = f(a).
player(p; q).
default(size, 3).  default(rate(a), -2).  default(rate(f(1)), 5).  default(name, b).
edge(0, 1; 1, 2; 2, 0; 2, 3; -1, 3).
item(a, 1; b, 2; f(1), 2; f(a), -3; (1, b), 0; "s", 4; 2, 2).
init(n(1..3), 1).  init(m, Size) :- param(size, Size).  init(t(a; b), a).  init(turn, p).
"""
GROUND = ["a", "b", "p", "f(1)", "f(a)", "f(f(2))", "g(1,a)", "g(b,2)", "(1,b)", '"s"', "-a", "2"]
ACTIONS = ["a", "b", "go(0)", "go(1)", "go(2)", "go(-3)", "put(a)", "put(f(1))", "put(2)", "3"]
RELATIONS = ["<", "<=", ">", ">=", "!=", "="]
NUMBER, TERM = "n", "t"

# A `{}` stands for an argument of the type in the same place.
SOURCES = [
    ("holds(n({}), {})", "nn"),
    ("holds(m, {})", "n"),
    ("holds(t({}), {})", "tt"),
    ("holds(turn, {})", "t"),
    ("holds({}, {})", "tt"),
    ("param(size, {})", "n"),
    ("param(rate({}), {})", "tn"),
    ("param({}, {})", "tt"),
    ("edge({}, {})", "nn"),
    ("item({}, {})", "tn"),
]
MOVES = [("does({}, go({}))", "tn"), ("does({}, put({}))", "tt"), ("does({}, {})", "tt")]


class Case(NamedTuple):
    game: str
    overlay: str
    predicates: list
    positions: list


class Writer:
    """A `scope` maps the variables that are bound so far to their types."""

    def __init__(self, random):
        self.random = random
        self.pick = random.choice
        self.views = []
        self.events = []
        self.retractable = [("add({}, {}, _)", "tn"), ("option({}, go({}))", "tn")]
        self.sources = SOURCES
        self.variables = 0

    def chance(self, percent):
        return self.random.randrange(100) >= 100 - percent

    def several(self, least, most):
        return range(self.random.randint(least, most))

    def fresh(self, scope, kind):
        self.variables += 1
        scope[name := f"V{self.variables}"] = kind
        return name

    def leaf(self, scope, kind):
        """Now and then a term stands where a number should, so that errors are compared too."""
        fitting = [name for name in scope if kind in (TERM, scope[name]) or self.chance(2)]
        if fitting and self.chance(75):
            return self.pick(fitting)
        numbers = ["0", "1", "2", "3", "k", "(-1)", "(-7)"]
        return self.pick(numbers if kind == NUMBER else [*GROUND, "tag"])

    def value(self, scope, kind, depth=2):
        if not depth or self.chance(55):
            return self.leaf(scope, kind)
        if kind == TERM and self.chance(70):
            shape = self.pick(["f({})", "g({}, {})", "({}, {})", "({},)"])
            return shape.format(*(self.value(scope, TERM, depth - 1) for _ in "12"))
        shape = self.pick(
            ["({} + {})", "({} - {})", "({} * {})", "({} / 2)", "({} \\ 3)", "({} / -2)", "(-{})"]
            * 2
            + ["({} / {})", "({} \\ {})", "({} ** {})", "({} & {})", "({} ? {})", "({} ^ {})"]
            + ["(~{})", "|{}|"]
        )
        return shape.format(*(self.value(scope, NUMBER, depth - 1) for _ in "12"))

    def spread(self, scope, kind):
        """A value, or a pool or an interval of them."""
        if self.chance(6):
            return f"({self.value(scope, kind)}; {self.value(scope, kind)})"
        if self.chance(6):
            return f"({self.leaf(scope, NUMBER)} \\ 3..2)"
        return self.value(scope, kind)

    def pattern(self, known, scope, kind):
        if self.chance(22):
            return self.value(known, kind, 1) if known or self.chance(40) else "_"
        if self.chance(12):
            return "_"
        if kind == TERM and self.chance(10):
            shape = self.pick(["f({})", "g({}, {})", "({}, {})"])
            return shape.format(
                *(self.pattern(known, scope, TERM) for _ in range(shape.count("{")))
            )
        if kind == NUMBER and self.chance(8):
            return self.pick(["{} + 1", "2 - {}", "2 * {}", "-{}"]).format(self.fresh(scope, kind))
        return self.fresh(scope, kind)

    def source(self):
        derived = [each for each in self.sources if each not in SOURCES]
        return self.pick(derived if derived and self.chance(55) else SOURCES)

    def binder(self, scope, source=None):
        shape, kinds = source or self.source()
        known = dict(scope)
        return shape.format(*(self.pattern(known, scope, kind) for kind in kinds))

    def atom(self, scope, blanks=35):
        shape, kinds = self.source()
        args = ("_" if self.chance(blanks) else self.value(scope, kind, 1) for kind in kinds)
        return shape.format(*args)

    def comparison(self, scope):
        kind = self.pick([NUMBER, NUMBER, TERM])
        return f"{self.value(scope, kind)} {self.pick(RELATIONS)} {self.spread(scope, kind)}"

    def test(self, scope):
        if self.chance(45):
            return self.pick(["", "", "", "not "]) + self.comparison(scope)
        return self.pick(["not ", "not ", "not ", "not not "]) + self.atom(scope)

    def condition(self, scope):
        parts = [self.binder(scope) for _ in self.several(1, 2)]
        return ", ".join(parts + [self.test(scope) for _ in self.several(0, 1)])

    def aggregate(self, scope):
        function = self.pick(["#count", "#sum", "#sum+", "#min", "#max"])
        elements = []
        for _ in self.several(1, 2):
            condition = self.condition(inner := dict(scope))
            first = self.value(inner, NUMBER if "sum" in function and self.chance(90) else TERM, 1)
            rest = (self.leaf(inner, TERM) for _ in self.several(0, 2))
            elements.append(f"{', '.join([first, *rest])} : {condition}")
        kind = TERM if function in ("#min", "#max") else NUMBER
        return f"{function} {{ {'; '.join(elements)} }}", kind

    def part(self, scope):
        match self.pick(["call"] * 3 + ["test"] * 3 + ["let", "span", "fold", "guard", "all"]):
            case "call":
                return self.binder(scope)
            case "test":
                return self.test(scope)
            case "let":
                value = self.spread(scope, kind := self.pick([NUMBER, TERM]))
                return f"{self.fresh(scope, kind)} = {value}"
            case "span":
                low = self.leaf(scope, NUMBER)
                shape = self.pick(["{1} = {0} \\ 4..3", "-1 < {1} <= 2", "{1} = 0..{0} \\ 3"])
                return shape.format(low, self.fresh(scope, NUMBER))
            case "fold":
                aggregate, kind = self.aggregate(scope)
                return f"{self.fresh(scope, kind)} = {aggregate}"
            case "guard":
                aggregate, kind = self.aggregate(scope)
                guard = f"{self.value(scope, kind, 1)} {self.pick(RELATIONS)} {aggregate}"
                upper = f" {self.pick(RELATIONS)} {self.leaf(scope, kind)}" * self.chance(25)
                return self.pick(["", "", "not "]) + guard + upper
        condition = self.condition(inner := dict(scope))
        literal = self.atom(inner, blanks=0) if self.chance(30) else self.test(inner)
        return f"{literal} : {condition}"

    def body(self, scope, *first):
        parts = [*first, self.binder(scope), *(self.part(scope) for _ in self.several(0, 2))]
        if self.chance(30):
            self.random.shuffle(parts)
        return "; ".join(parts)

    def rule(self, shape, kinds, trigger=None):
        scope = {}
        body = self.body(scope, *([self.binder(scope, trigger)] if trigger else []))
        return f"{shape.format(*(self.spread(scope, kind) for kind in kinds))} :- {body}."

    def recursion(self, head, read):
        """The head takes only old terms and small numbers, so the recursion ends."""
        scope = {}
        args = [self.fresh(scope, kind) for kind in read[1]]
        link = self.pick([*SOURCES[-2:], SOURCES[0], SOURCES[2], read])
        linked = [
            self.leaf(scope, kind) if self.chance(45) else self.fresh(scope, kind)
            for kind in link[1]
        ]
        body = [read[0].format(*args), link[0].format(*linked)]
        body += [self.test(scope) for _ in self.several(0, 1)]
        results = (
            f"({self.leaf(scope, kind)} + 1) \\ 4"
            if kind == NUMBER and self.chance(30)
            else self.leaf(scope, kind)
            for kind in head[1]
        )
        return f"{head[0].format(*results)} :- {'; '.join(body)}."

    def predicates(self):
        """One predicate, or two that read each other."""
        moving, recursive = self.chance(35), self.chance(25)
        self.sources = SOURCES + self.views + (self.events + MOVES if moving else [])
        heads = []
        for number in self.several(1, 1 + recursive):
            kinds = "".join(self.pick([NUMBER, TERM]) for _ in self.several(0, 3))
            name = f"d{len(self.views) + len(self.events) + number}"
            heads.append((name + f"({', '.join(['{}'] * len(kinds))})" * bool(kinds), kinds))
        for head in heads:
            for _ in self.several(1, 3):
                triggered = moving and self.chance(85)
                yield self.rule(*head, self.pick(MOVES + self.events) if triggered else None)
        for head, read in zip(heads, reversed(heads), strict=True) if recursive else ():
            yield self.recursion(head, read)
        self.retractable += heads * (not recursive)
        (self.events if moving else self.views).extend(heads)

    def play(self):
        self.sources = SOURCES + self.views
        yield "option(P, a) :- holds(turn, P).  goal(P, M) :- player(P), holds(m, M)."
        yield self.rule(f"option({self.pick('pq')}, go({{}}))", "n")
        yield self.rule("option((p; q), put({}))", "t")
        yield self.rule("prefer((p; q), go({}), {})", "nn")
        yield f"refused(P, go(N), why) :- {self.body({'N': NUMBER}, 'option(P, go(N))')}."
        yield f"refused(P, put(T), why) :- {self.body({'T': TERM}, 'option(P, put(T))')}."
        yield f"chance(go(W), W) :- holds(n(3), 2); W = 0..2; {self.body({})}."
        yield f"terminal :- holds(n(2), N), N > 4; {self.body({})}."
        self.sources = SOURCES + self.views + self.events
        yield "open(P, put(T)) :- does(P, put(T)), holds(n(1), 1), player(P)."
        for shape, kinds in [("add(n(1..2), {} \\ 4, {})", "nt"), ("add(m, {}, {})", "nt")]:
            yield self.rule(shape, kinds, self.pick(MOVES + self.events))
        for fluent, kind in [("t(a)", TERM), ("n(3)", NUMBER)]:
            condition = self.condition(scope := {})
            largest = f"#max {{ {self.value(scope, kind)} : {condition}; 0 }}"
            yield f"set({fluent}, New, why) :- does(_, _), New = {largest}."
        if self.chance(25):
            yield self.rule(f"set({self.pick(['t(b)', 'n(1)'])}, {{}}, why)", "t", self.pick(MOVES))
        yield "set(turn, Q, why) :- holds(turn, P), player(Q), P != Q."

    def retraction(self):
        self.sources = SOURCES
        shape, kinds = self.pick(self.retractable)
        scope = {}
        args = [self.fresh(scope, kind) if self.chance(70) else "_" for kind in kinds]
        return f"retract({shape.format(*args)}) :- {self.test(scope)}."

    def position(self):
        state = {f"n({at})": str(self.random.randint(-3, 5)) for at in (1, 2, 3)}
        state |= {
            "m": self.pick(["0", "1", "2", "-4", "7", "1", "3", "a"]),
            "turn": self.pick("pq"),
        }
        state |= {f"t({at})": self.pick(GROUND) for at in "ab"}
        odds = {"p": 70, "q": 50, "chance": 15}
        move = {mover: self.pick(ACTIONS) for mover in odds if self.chance(odds[mover])}
        return tuple(
            {parse_term(key): parse_term(text) for key, text in each.items()}
            for each in (state, move)
        )

    def case(self):
        rules = [rule for _ in self.several(3, 8) for rule in self.predicates()]
        game = "\n".join([PRELUDE, *rules, *self.play()])
        overlay = self.retraction() if self.chance(30) else ""
        named = [(shape.partition("(")[0], len(kinds)) for shape, kinds in self.views + self.events]
        return Case(game, overlay, named, [self.position() for _ in range(3)])


# Hypothesis favours the first of any choices, which leaves most rules false. It draws the seed.
cases = st.randoms(use_true_random=True).map(lambda random: Writer(random).case())
