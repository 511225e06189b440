game: monopoly
start:
  phase: after_roll
  position(player_1): 19
  may_buy(player_1): true
  owner(st_james_place): player_2
  owner(tennessee_avenue): player_3
moves: [buy(new_york_avenue)]

cases:
  without it:
    expect:
      state: {cash(player_1): 1300}

  with it:
    with: neighbour_fee
    expect:
      state: {cash(player_1): 1240, cash(player_2): 1530, cash(player_3): 1530}

  a rival with two streets is paid once:
    with: neighbour_fee
    start: {owner(tennessee_avenue): player_2}
    expect:
      state: {cash(player_1): 1270, cash(player_2): 1530}
