# The strategy that Freeciv's players call Largepox: a few large cities, and then an army.
format: 1
game: city

constants:
  cities_wanted: 5
  citizens_wanted: 20
  science_wanted: 8
  soldiers_wanted: 4

knowledge: |
  cities(Player, Count) :- player(Player), Count = #count { City : city(Player, City) }.

tasks:
  conquer:
    about: End the game with more citizens than the rival.
    makes: terminal, goal(Me, Ours), rival(Me, Rival), goal(Rival, Theirs), Ours > Theirs
    methods:
      largepox:
        steps:
          - try found
          - grow
          - research
          - produce
          - attack
          - repeat end_turn

  # The five phases.
  found:
    about: Settle a few cities.
    makes: cities(Me, Count), Count >= cities_wanted
    until: not open_site(Me, _)
    loop:
      - found_city
      - train_settler
      - end_turn

  grow:
    about: Let the cities grow.
    makes: population(Me, Citizens), Citizens >= citizens_wanted
    loop:
      - build_temple
      - end_turn

  research:
    about: Learn to work iron.
    makes: holds(science(Me), Science), Science >= science_wanted
    loop:
      - study
      - end_turn

  produce:
    about: Raise an army.
    makes: holds(soldiers(Me), Soldiers), Soldiers >= soldiers_wanted
    loop:
      - train_soldier
      - end_turn

  attack:
    about: Send it against the rival.
    makes: rival(Me, Rival), not city(Rival, _)
    loop:
      - train_soldier
      - storm_city
      - end_turn

  # Orders.
  found_city:
    do: found(Site)

  train_settler:
    given: holds(settlers(Me), 0)
    do: train(settler)

  build_temple:
    about: The least happy city comes first.
    given: happiness(City, Level)
    do: build(City, temple)
    least: Level

  study:
    do: research

  train_soldier:
    do: train(soldier)

  storm_city:
    about: Attack the largest city that is weaker than the army.
    given: strength(Me, Ours), defence(City, Theirs), Ours > Theirs, holds(size(City), Size)
    do: attack(City)
    most: Size

  end_turn:
    do: end_turn
