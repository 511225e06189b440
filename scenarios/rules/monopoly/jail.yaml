game: monopoly

cases:
  Go to Jail leads straight there, with no salary:
    start: {phase: rolling, position(player_1): 25}
    moves: [die(1, 2), die(2, 3)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): true, cash(player_1): 1500}
      illegal: pay_jail_fine

  landing on the jail square is just visiting:
    start: {phase: rolling}
    moves: [die(1, 4), die(2, 6)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): false}

  the fine is 50, and the player then moves as usual:
    start: &jailed {position(player_1): 10, in_jail(player_1): true}
    moves: [pay_jail_fine, done, done, done, done, die(1, 4), die(2, 6)]
    expect:
      state: {cash(player_1): 1450, in_jail(player_1): false, position(player_1): 20}

  the fine takes 50 in cash, and a card takes having one:
    start: {<<: *jailed, cash(player_1): 49}
    expect:
      refused: {pay_jail_fine: cannot_afford, use_jail_card: no_card}

  the Chance card is spent first:
    start: {<<: *jailed, jail_card(player_1, chance): true, jail_card(player_1, community_chest): true}
    moves: [use_jail_card]
    expect:
      state:
        in_jail(player_1): false
        jail_card(player_1, chance): false
        jail_card(player_1, community_chest): true
        cash(player_1): 1500

  nobody leaves jail on another's turn:
    start: {position(player_2): 10, in_jail(player_2): true}
    moves: [done]
    expect:
      only_legal: {player_2: done}
