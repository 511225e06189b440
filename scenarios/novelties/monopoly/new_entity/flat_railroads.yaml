game: monopoly
start: {phase: rolling, owner(reading_railroad): player_2, owner(b_o_railroad): player_2}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1450}

  with it:
    with: flat_railroads
    expect:
      state: {cash(player_1): 1000, cash(player_2): 2000}

  the other two charge as before:
    with: flat_railroads
    start: {position(player_1): 20}
    expect:
      state: {cash(player_1): 1450}
