game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1, position(player_1): 10, in_jail(player_1): true}

cases:
  without it:
    expect:
      legal: build_house(boardwalk)

  with it:
    with: no_building_in_jail
    moves:
      - expect:
          refused: {build_house(boardwalk): in_jail}
      - pay_jail_fine
    expect:
      legal: build_house(boardwalk)
