game: monopoly
start: {phase: drawing, position(player_1): 22}

cases:
  landing on a card square means drawing:
    start: {phase: rolling, position(player_1): 0}
    moves: [die(1, 3), die(2, 4)]
    expect:
      state: {position(player_1): 7}
      legal: {chance: card(chance, bank_dividend)}
      illegal: card(community_chest, bank_error)

  the bank pays a reward:
    moves: [card(chance, building_loan_matures)]
    expect:
      state: {cash(player_1): 1650, cash(bank): 9850, phase: after_roll}

  the player pays a charge:
    moves: [card(chance, pay_poor_tax)]
    expect:
      state: {cash(player_1): 1485, cash(bank): 10015}

  the chairman pays each player still in the game:
    start: {bankrupt(player_4): true, cash(player_4): 0}
    moves: [card(chance, elected_board_chairman)]
    expect:
      state: {cash(player_1): 1400, cash(player_2): 1550, cash(player_3): 1550, cash(player_4): 0}

  each player gives a birthday present:
    start: {position(player_1): 17}
    moves: [card(community_chest, birthday)]
    expect:
      state: {cash(player_1): 1530, cash(player_3): 1490}

  repairs cost 25 a house and 100 a hotel:
    start: {owner(park_place): player_1, owner(boardwalk): player_1, houses(park_place): 4, hotels(boardwalk): 1}
    moves: [card(chance, general_repairs)]
    expect:
      state: {cash(player_1): 1300}

  an advance earns the salary on the way, and its square takes effect:
    start: {owner(st_charles_place): player_2}
    moves: [card(chance, go_to_st_charles)]
    expect:
      state: {position(player_1): 11, cash(player_1): 1690, cash(player_2): 1510}

  going to jail earns no salary:
    moves: [card(chance, go_to_jail)]
    expect:
      state: {position(player_1): 10, in_jail(player_1): true, cash(player_1): 1500}

  a jail card is kept:
    moves: [card(chance, get_out_of_jail_free)]
    expect:
      state: {jail_card(player_1, chance): true, jail_card(player_1, community_chest): false}

  the nearest railroad charges double:
    start: {owner(b_o_railroad): player_2, owner(short_line): player_2}
    moves: [card(chance, go_to_nearest_railroad_pay_double)]
    expect:
      state: {position(player_1): 25, cash(player_1): 1400, cash(player_2): 1600}

  the nearest railroad may be bought if it is unowned:
    moves: [card(chance, go_to_nearest_railroad_pay_double)]
    expect:
      legal: buy(b_o_railroad)
