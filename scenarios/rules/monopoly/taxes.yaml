game: monopoly
start: {phase: rolling}
moves: [die(1, 1), die(2, 3)]

cases:
  Income Tax is 200:
    expect:
      state: {cash(player_1): 1300, cash(bank): 10200}

  Luxury Tax is 100:
    start: {position(player_1): 34}
    expect:
      state: {cash(player_1): 1400}

  passing a tax square is free:
    start: {position(player_1): 1}
    expect:
      state: {cash(player_1): 1500}
