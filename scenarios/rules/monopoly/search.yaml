game: monopoly
start: {owner(st_james_place): player_1, owner(tennessee_avenue): player_1}

cases:
  cash is not raised without a use for it:
    expect:
      true:
        - unwise(player_1, mortgage(st_james_place))
        - unwise(player_1, sell(st_james_place))

  a house that is out of reach is worth a mortgage, but not a sale:
    start:
      owner(new_york_avenue): player_1
      owner(short_line): player_1
      owner(boardwalk): player_1
      cash(player_1): 20
    expect:
      true: unwise(player_1, sell(_))
      false: unwise(player_1, mortgage(boardwalk))

  an overture takes no search:
    start: {owner(new_york_avenue): player_2, turn: player_3, phase: out_of_turn}
    expect:
      true: unwise(player_1, done)
      false: unwise(player_1, offer(player_2, nothing, new_york_avenue, 200, 0))

  an offer that falls short does not displace an overture:
    start:
      owner(new_york_avenue): player_2
      turn: player_3
      phase: out_of_turn
      offer(player_1): deal(player_2, nothing, st_james_place, 270, 0)
      owner(boardwalk): player_2
    expect:
      true: [thinkable(player_1, 270), unwise(player_1, accept_offer)]

  a debtor with no spare deed weighs everything before giving up:
    start: {owner(new_york_avenue): player_1, phase: after_roll, cash(player_1): -30}
    expect:
      true: unwise(player_1, go_bankrupt)
      false: unwise(player_1, mortgage(_))

  an action that a novelty adds is weighed:
    with: train_ride
    start: {owner(short_line): player_1, position(player_1): 5}
    expect:
      legal: ride_to(short_line)
      false: [unwise(player_1, done), unwise(player_1, ride_to(short_line))]
