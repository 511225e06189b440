game: city

cases:
  an order is paid for, and the turn goes on:
    moves: [train(settler)]
    expect:
      state: {gold(red): 10, turn: red}
      refused: {train(soldier): cannot_afford}

  the harvest brings income and passes the turn:
    moves: [end_turn, weather(0)]
    expect:
      state: {gold(red): 22, gold(blue): 20, turn: blue, round: 1}

  after the last round each citizen scores a point:
    start: {round: 24, turn: blue, size(at(1, 2)): 5}
    moves: [end_turn, weather(0)]
    expect:
      terminal: true
      goals: {red: 5, blue: 1}
