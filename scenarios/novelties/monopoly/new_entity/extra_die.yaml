game: monopoly
start: {phase: rolling}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {position(player_1): 5}

  with it:
    with: extra_die
    moves:
      - expect:
          chance: {die(3, 3): 1/3, die(3, 4): 0}
      - die(3, 3)
    expect:
      state: {position(player_1): 8}
