game: monopoly
start: {phase: rolling, position(player_2): 15}
moves: [die(1, 1), die(2, 3), end_turn, done, done, done, done]

cases:
  without it:
    moves: [die(1, 2), die(2, 3)]
    expect:
      state: {cash(player_2): 1500}

  with it:
    with: parking_jackpot
    moves:
      - expect: {state: {jackpot: 200}}
      - die(1, 2)
      - die(2, 3)
    expect:
      state: {cash(player_2): 1700, jackpot: 0}
