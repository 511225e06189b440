game: monopoly
start: {position(player_1): 10, in_jail(player_1): true, jail_card(player_1, chance): true}
moves: [use_jail_card]

cases:
  without it:
    expect:
      state: {in_jail(player_1): false, jail_card(player_1, chance): false}

  with it:
    with: reusable_jail_card
    expect:
      state: {in_jail(player_1): false, jail_card(player_1, chance): true}
