game: monopoly
start: {phase: after_roll, cash(player_1): -1, owner(baltic_avenue): player_3}
moves: [go_bankrupt]

cases:
  without it:
    expect:
      terminal: false

  with it:
    with: first_bankruptcy_ends
    expect:
      goals: {player_1: 0, player_2: 0, player_3: 100, player_4: 0}
