game: monopoly
start: {phase: rolling}
moves: [die(1, 2), die(2, 4)]

cases:
  an unowned property must be bought or declined:
    expect:
      only_legal: [buy(oriental_avenue), decline(oriental_avenue)]
      refused: {end_turn: purchase_open}

  the buyer pays the list price:
    moves: [buy(oriental_avenue)]
    expect:
      state: {owner(oriental_avenue): player_1, cash(player_1): 1400, cash(bank): 10100}
      legal: end_turn

  the exact price is enough:
    start: {cash(player_1): 100}
    expect:
      legal: buy(oriental_avenue)

  a player short of the price may mortgage first:
    start: {cash(player_1): 99, owner(baltic_avenue): player_1}
    moves:
      - expect:
          refused: {buy(oriental_avenue): cannot_afford}
      - mortgage(baltic_avenue)
      - buy(oriental_avenue)
    expect:
      state: {cash(player_1): 29}

  a declined property goes to auction:
    moves: [decline(oriental_avenue)]
    expect:
      state: {phase: auction, lot: oriental_avenue}

  an owned property is not for sale:
    start: {owner(oriental_avenue): player_2}
    expect:
      only_legal: end_turn
