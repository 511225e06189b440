game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1, houses(boardwalk): 1}
moves: [sell_house(boardwalk)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1600}

  with it:
    with: house_sale_price
    expect:
      state: {cash(player_1): 1540}
