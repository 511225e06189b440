game: monopoly
start: {phase: rolling}

cases:
  two fair dice are thrown one at a time, and added:
    moves:
      - expect:
          chance: {die(1, 1): 1/6, die(1, 6): 1/6, die(2, 1): 0}
      - die(1, 4)
      - expect:
          chance: {die(2, 1): 1/6, die(1, 1): 0}
          state: {position(player_1): 0}
      - die(2, 6)
    expect:
      state: {dice_total: 10, position(player_1): 10}
      last_move: {true: rolled(10)}

  the last roll does not carry over:
    start: {dice_total: 11}
    moves: [die(1, 1), die(2, 2)]
    expect:
      state: {dice_total: 3}

  doubles mean nothing:
    moves: [die(1, 5), die(2, 5), end_turn]
    expect:
      state: {turn: player_2}
