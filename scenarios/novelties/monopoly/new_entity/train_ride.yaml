game: monopoly
start: {position(player_1): 35, owner(reading_railroad): player_1}

cases:
  without it:
    expect:
      only_legal: [done, mortgage(reading_railroad), sell(reading_railroad)]

  with it:
    with: train_ride
    moves:
      - expect: {illegal: ride_to(b_o_railroad)}
      - ride_to(reading_railroad)
    expect:
      state: {position(player_1): 5, cash(player_1): 1480}
