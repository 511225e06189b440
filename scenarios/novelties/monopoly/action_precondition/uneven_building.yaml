game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1, houses(boardwalk): 2}

cases:
  without it:
    expect:
      refused: {build_house(boardwalk): uneven(park_place)}

  with it:
    with: uneven_building
    expect:
      legal: build_house(boardwalk)
