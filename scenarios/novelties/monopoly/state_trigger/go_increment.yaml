game: monopoly
start: {phase: rolling, position(player_1): 35}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1700}

  with it:
    with: go_increment
    expect:
      state: {cash(player_1): 1600}
