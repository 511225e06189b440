game: monopoly
start: {phase: rolling, position(player_1): 15}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1500}

  with it:
    with: parking_fee
    expect:
      state: {cash(player_1): 1425}
