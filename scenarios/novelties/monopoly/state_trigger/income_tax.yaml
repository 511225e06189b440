game: monopoly
start: {phase: rolling}
moves: [die(1, 1), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1300}

  with it:
    with: income_tax
    expect:
      state: {cash(player_1): 1150}
