game: city

cases:
  enough research brings iron, which trebles an army:
    start: {science(red): 7, soldiers(red): 2}
    moves:
      - expect:
          true: strength(red, 2)
      - research
    expect:
      true: [knows(red, iron), strength(red, 6)]

  soldiers are paid:
    start: {soldiers(red): 3}
    moves: [end_turn, weather(0)]
    expect:
      state: {gold(red): 16}

  a victory takes the city, costs half the army, and ends the fighting for the turn:
    start: {owner(at(3, 2)): red, size(at(3, 2)): 1, soldiers(red): 5}
    moves:
      - attack(at(7, 2))
      - expect:
          chance: {victory: 25/30}
      - victory
    expect:
      state: {owner(at(7, 2)): red, soldiers(red): 2, marched: true}
