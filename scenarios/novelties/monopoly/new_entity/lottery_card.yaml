game: monopoly
start: {phase: drawing, position(player_1): 7}

cases:
  without it:
    expect:
      chance: {card(chance, bank_dividend): 1/17}

  with it:
    with: lottery_card
    moves:
      - expect:
          chance: {card(chance, win_lottery): 1/18}
      - card(chance, win_lottery)
    expect:
      state: {cash(player_1): 2000}
