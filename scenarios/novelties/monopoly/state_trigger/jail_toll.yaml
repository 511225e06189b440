game: monopoly
start: {phase: rolling, position(player_1): 6}
moves: [die(1, 2), die(2, 3)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1500}

  with it:
    with: jail_toll
    expect:
      state: {cash(player_1): 1440}

  being sent to jail is free:
    with: jail_toll
    start: {position(player_1): 25}
    expect:
      state: {in_jail(player_1): true, cash(player_1): 1500}
