# What a designer might build a change to Pig from. ingredients.py explains the keys.
subjects: [Pips]
random_share: 0.25  # Pig has no policy, so the other moves are random too.

actions:
  - does(Player, bank)
  - does(Player, roll)
restrictable:
  - does(Player, <bank|roll>)
events:
  - bust, holds(turn, Player)
  - turn_over, holds(turn, Player)
  - does(chance, face(Pips)), holds(turn, Player)
  - does(chance, face(<2|3|4|5|6>)), holds(turn, Player)
refusals:
  - refused(Player, bank, empty_pot)
cancellable:
  - add(pot, Pips, pips) :- holds(turn, Player)
  - add(score(Player), _, banked)
  - set(pot, _, new_turn) :- holds(turn, Player), <bust|does(Player, bank)>
  - set(turn, _, new_turn) :- holds(turn, Player), <bust|does(Player, bank)>
endings:
  - winner(Player) :- holds(turn, Player)
  - terminal :- player(Player)

facts:
  - Player = <ann|bob>
quantities:
  - holds(pot, Value)
  - holds(score(Player), Value)
  - rival(Player, Other), holds(score(Other), Value)
  - Value = Pips
counts: []

effects:
  add(score(Player), <Amount|-Amount>, Why): [1, 10]
  add(score(Other), <Amount|-Amount>, Why) :- rival(Player, Other): [1, 8]
  add(pot, Amount, Why): [1, 6]
  set(score(Player), 0, Why): null
  turn_over: null

new_actions:
  - term: Name
    when: holds(turn, Player), holds(phase, choosing)
  - term: Name
    when: holds(turn, Player), holds(phase, choosing)
    then: [turn_over]
new_outcomes:
  - term: face(<7|8|10|12>)
    when: holds(phase, rolling), holds(turn, Player)
    effects: 0
  - term: Name
    when: holds(phase, rolling), holds(turn, Player)
    then: ["set(phase, choosing, settle)"]
