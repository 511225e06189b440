game: monopoly
start: {owner(boardwalk): player_1, mortgaged(boardwalk): true}
moves: [lift_mortgage(boardwalk)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1280}

  with it:
    with: mortgage_interest
    expect:
      state: {cash(player_1): 1200}
