game: monopoly
start: {owner(mediterranean_avenue): player_1, owner(baltic_avenue): player_1}

cases:
  cash is not raised without a use for it:
    expect:
      true:
        - unwise(player_1, mortgage(baltic_avenue))
        - unwise(player_1, sell(baltic_avenue))

  a house that is out of reach is worth a mortgage, but not a sale:
    start: {cash(player_1): 20, owner(short_line): player_1}
    expect:
      true: unwise(player_1, sell(short_line))
      false: unwise(player_1, mortgage(short_line))

  a debtor weighs everything before giving up:
    start: {phase: after_roll, cash(player_1): -30}
    expect:
      true: unwise(player_1, go_bankrupt)
      false:
        - unwise(player_1, mortgage(_))
        - unwise(player_1, sell(_))
