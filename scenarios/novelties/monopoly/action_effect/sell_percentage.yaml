game: monopoly
start: {owner(boardwalk): player_1}
moves: [sell(boardwalk)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1700}

  with it:
    with: sell_percentage
    expect:
      state: {cash(player_1): 1800}

  a mortgaged property now fetches something:
    with: sell_percentage
    start: {mortgaged(boardwalk): true}
    expect:
      state: {cash(player_1): 1580}
