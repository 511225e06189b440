game: monopoly
start: {phase: drawing, position(player_1): 7}

cases:
  a deck has seventeen cards:
    expect:
      chance:
        card(chance, win_crossword_competition): 1/17
        card(chance, go_to_nearest_railroad_pay_double): 2/17

  a jail card that someone holds is out of its deck:
    start: {position(player_1): 2, jail_card(player_3, community_chest): true}
    expect:
      chance:
        card(community_chest, get_out_of_jail_free): 0
        card(community_chest, grand_opera_night): 1/16

  any other card is put back at once:
    start: {position(player_2): 4}
    moves: [card(chance, bank_dividend), end_turn, done, done, done, done, die(1, 1), die(2, 2)]
    expect:
      chance: {card(chance, bank_dividend): 1/17}

  going back three earns the salary and ignores the square:
    moves: [card(chance, go_back_three_spaces)]
    expect:
      state: {position(player_1): 4, cash(player_1): 1700}

  going back onto Community Chest draws no card:
    start: {position(player_1): 36}
    moves: [card(chance, go_back_three_spaces)]
    expect:
      state: {position(player_1): 33, phase: after_roll}

  the nearest railroad may lie behind, and charges even if mortgaged:
    start: {owner(reading_railroad): player_2, mortgaged(reading_railroad): true}
    moves: [card(chance, go_to_nearest_railroad_pay_double)]
    expect:
      state: {position(player_1): 5, cash(player_1): 1650, cash(player_2): 1550}

  the nearest utility charges ten times the roll already made:
    start: {position(player_1): 36, dice_total: 9, owner(water_works): player_2}
    moves: [card(chance, go_to_nearest_utility)]
    expect:
      state: {position(player_1): 28, cash(player_1): 1610, cash(player_2): 1590}
