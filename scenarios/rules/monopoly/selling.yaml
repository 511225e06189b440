game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1}

cases:
  a house fetches half its cost, and houses come down evenly:
    start: {houses(park_place): 2, houses(boardwalk): 2, houses_left: 28}
    moves: [sell_house(boardwalk)]
    expect:
      state: {houses(boardwalk): 1, houses_left: 29, cash(player_1): 1600}
      legal: sell_house(park_place)
      refused: {sell_house(boardwalk): uneven(park_place)}

  a hotel fetches half of five houses:
    start: {hotels(park_place): 1, hotels(boardwalk): 1, hotels_left: 10}
    moves: [sell_hotel(boardwalk)]
    expect:
      state: {hotels(boardwalk): 0, hotels_left: 11, cash(player_1): 2000}

  buildings can be sold after the roll:
    start: {phase: after_roll, houses(boardwalk): 1}
    expect:
      legal: sell_house(boardwalk)
      illegal: [sell_house(park_place), sell_hotel(boardwalk)]
