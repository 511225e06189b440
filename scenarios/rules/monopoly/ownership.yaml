game: monopoly

cases:
  the bank starts with every property:
    expect:
      state: {owner(boardwalk): bank, owner(water_works): bank}
      false: owns(_, _)

  a group takes every street of its colour, mortgaged or not:
    start:
      owner(park_place): player_1
      owner(boardwalk): player_1
      mortgaged(boardwalk): true
      owner(kentucky_avenue): player_2
      owner(indiana_avenue): player_2
      owner(illinois_avenue): player_3
    expect:
      true: has_group(player_1, blue)
      false: has_group(_, red)
