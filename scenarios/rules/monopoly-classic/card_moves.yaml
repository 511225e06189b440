game: monopoly-classic
start: {phase: drawing, position(player_1): 7}

cases:
  going back three earns no salary, and the square takes effect:
    moves: [card(chance, go_back_three_spaces)]
    expect:
      state: {position(player_1): 4, cash(player_1): 1300}

  going back onto Community Chest draws a card:
    start: {position(player_1): 36}
    moves: [card(chance, go_back_three_spaces), card(community_chest, bank_error)]
    expect:
      state: {position(player_1): 33, cash(player_1): 1700, phase: after_roll}

  the nearest railroad is the next one ahead:
    start: {owner(pennsylvania_railroad): player_2}
    moves: [card(chance, go_to_nearest_railroad_pay_double)]
    expect:
      state: {position(player_1): 15, cash(player_1): 1450}

  it may lie past Go, and charges nothing if mortgaged:
    start: {position(player_1): 36, owner(reading_railroad): player_2, mortgaged(reading_railroad): true}
    moves: [card(chance, go_to_nearest_railroad_pay_double)]
    expect:
      state: {position(player_1): 5, cash(player_1): 1700}

  the nearest utility charges ten times a fresh throw, whose doubles earn nothing:
    start: {dice_total: 7, owner(electric_company): player_2}
    moves:
      - card(chance, go_to_nearest_utility)
      - expect:
          state: {position(player_1): 12, cash(player_1): 1500}
      - die(1, 2)
      - die(2, 2)
      - end_turn
    expect:
      state: {position(player_1): 12, cash(player_1): 1460, cash(player_2): 1540, turn: player_2}

  an unowned utility may be bought, with no throw:
    moves: [card(chance, go_to_nearest_utility)]
    expect:
      legal: buy(electric_company)
