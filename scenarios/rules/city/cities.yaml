game: city

cases:
  a settler founds a city within reach:
    moves:
      - expect:
          refused: {found(at(2, 1)): no_settler}
      - train(settler)
      - expect:
          illegal: found(at(4, 1))
      - found(at(2, 1))
    expect:
      state: {owner(at(2, 1)): red, size(at(2, 1)): 1, settlers(red): 0}

  crowding lowers happiness, and a temple raises it:
    start: {size(at(1, 2)): 3}
    moves:
      - expect:
          true: happiness(at(1, 2), 1)
      - build(at(1, 2), temple)
    expect:
      true: happiness(at(1, 2), 3)

  a city stores its happiness and the weather as food:
    moves: [end_turn, weather(2)]
    expect:
      state: {food(at(1, 2)): 5, food(at(7, 2)): 0}

  a full granary makes a citizen, and an unhappy city stores nothing:
    start: {food(at(1, 2)): 11, size(at(1, 2)): 4}
    moves: [end_turn, weather(2)]
    expect:
      state: {food(at(1, 2)): 1, size(at(1, 2)): 5}
