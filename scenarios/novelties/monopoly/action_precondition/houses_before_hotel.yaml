game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1, houses(park_place): 3, houses(boardwalk): 3}

cases:
  without it:
    expect:
      legal: build_house(boardwalk)
      refused: {build_hotel(boardwalk): too_few_houses(boardwalk)}

  with it:
    with: houses_before_hotel
    expect:
      legal: build_hotel(boardwalk)
      refused: {build_house(boardwalk): no_room}
