game: monopoly
start: {phase: rolling, owner(reading_railroad): player_2, position(player_2): 10, in_jail(player_2): true}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1475}

  with it:
    with: no_rent_in_jail
    expect:
      state: {cash(player_1): 1500}

  an owner who is just visiting collects:
    with: no_rent_in_jail
    start: {in_jail(player_2): false}
    expect:
      state: {cash(player_1): 1475}
