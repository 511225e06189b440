game: monopoly
start: {phase: after_roll, cash(player_1): 12000, cash(player_4): -50}
moves: [end_turn]

cases:
  without it:
    expect:
      goals: {player_1: 100, player_2: 0, player_3: 0, player_4: 0}

  with it:
    with: shared_payoff
    expect:
      goals: {player_1: 80, player_2: 10, player_3: 10, player_4: 0}
