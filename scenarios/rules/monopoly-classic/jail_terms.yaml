game: monopoly-classic
start: {phase: rolling, position(player_1): 10, in_jail(player_1): true}

cases:
  a prisoner who rolls no doubles stays:
    moves: [die(1, 4), die(2, 6)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): true, turns_served(player_1): 1}

  and stays again on the second try:
    start: {turns_served(player_1): 1}
    moves: [die(1, 4), die(2, 6)]
    expect:
      state: {in_jail(player_1): true, cash(player_1): 1500}

  after the third try the fine is due, and the player moves by that roll:
    start: {turns_served(player_1): 2}
    moves: [die(1, 4), die(2, 6)]
    expect:
      state: {position(player_1): 20, in_jail(player_1): false, cash(player_1): 1450}

  doubles free a prisoner for nothing, but earn no further turn:
    start: {turns_served(player_1): 2}
    moves: [die(1, 5), die(2, 5), end_turn]
    expect:
      state: {position(player_1): 20, in_jail(player_1): false, cash(player_1): 1500, turn: player_2}

  doubles after paying the fine do earn one:
    start: {phase: before_roll}
    moves: [pay_jail_fine, done, done, done, done, die(1, 5), die(2, 5), end_turn]
    expect:
      state: {position(player_1): 20, turn: player_1}

  a new sentence starts from nothing:
    start: {turns_served(player_1): 2}
    moves: [die(1, 3), die(2, 4), card(community_chest, go_to_jail)]
    expect:
      state: {in_jail(player_1): true, turns_served(player_1): 0, cash(player_1): 1450}
