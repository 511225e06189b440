game: monopoly

cases:
  each player starts with 1500, and the bank with 10000:
    expect:
      state: {cash(player_1): 1500, cash(player_4): 1500, cash(bank): 10000}

  a payment is made in full, even into debt:
    start: {phase: rolling, cash(player_1): 10, owner(reading_railroad): player_2}
    moves: [die(1, 2), die(2, 3)]
    expect:
      state: {cash(player_1): -15, cash(player_2): 1525}

  two payments in one move both count:
    start: {phase: rolling, position(player_1): 39}
    moves: [die(1, 2), die(2, 3)]
    expect:
      state: {cash(player_1): 1500, cash(bank): 10000}
      last_move:
        true: [pays(bank, player_1, 200, salary), pays(player_1, bank, 200, tax(income_tax))]

  nobody may choose to spend more than they have:
    start: {cash(player_1): 219, owner(boardwalk): player_1, mortgaged(boardwalk): true}
    expect:
      refused: {lift_mortgage(boardwalk): cannot_afford}
