game: monopoly
start: {phase: rolling, position(player_1): 35, cash(player_1): 1600, owner(boardwalk): player_1}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1800}

  with it:
    with: wealth_tax
    expect:
      state: {cash(player_1): 1700}
