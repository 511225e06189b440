game: monopoly
start: {position(player_1): 10, in_jail(player_1): true}

cases:
  without it:
    moves: [pay_jail_fine]
    expect:
      state: {cash(player_1): 1450}

  with it:
    with: jail_fine
    moves: [pay_jail_fine]
    expect:
      state: {cash(player_1): 1300}

  a poorer prisoner cannot pay:
    with: jail_fine
    start: {cash(player_1): 199}
    expect:
      refused: {pay_jail_fine: cannot_afford}
