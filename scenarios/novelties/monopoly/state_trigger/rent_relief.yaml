game: monopoly
start: {phase: rolling, position(player_1): 34, cash(player_1): 199, owner(boardwalk): player_2}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 149}

  with it:
    with: rent_relief
    expect:
      state: {cash(player_1): 174, cash(player_2): 1525}

  a player with 200 pays in full:
    with: rent_relief
    start: {cash(player_1): 200}
    expect:
      state: {cash(player_1): 150}
