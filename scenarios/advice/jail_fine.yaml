game: monopoly
start: {position(player_1): 10, in_jail(player_1): true}

cases:
  early in the game, freedom is worth $50:
    expect:
      advice: {simulations: 64, action: pay_jail_fine}

  it is not worth $200:
    with: jail_fine
    expect:
      advice: {simulations: 64, action: done, ranks: [done, pay_jail_fine]}
