game: monopoly
start: {phase: after_roll, position(player_1): 39, may_buy(player_1): true}
moves:
  - decline(boardwalk)

cases:
  bidding starts at nothing, with the player after the mover:
    expect:
      state: {lot: boardwalk, standing_bid: 0}
      to_move: player_2
      legal: [bid(1), bid(10), drop_out]
      refused: {bid(0): too_low}

  a bid must beat the standing bid, but is not checked against cash:
    moves: [player_2: bid(120)]
    expect:
      to_move: player_3
      legal: [bid(121), bid(5000)]
      refused: {bid(120): too_low}

  the last bidder left pays the bank and gets the deed:
    moves:
      - player_2: bid(100)
      - player_3: drop_out
      - player_4: bid(150)
      - player_1: drop_out
      - player_2: bid(175)
      - player_4: drop_out
      - player_2: close_auction
    expect:
      state: {owner(boardwalk): player_2, cash(player_2): 1325, cash(player_4): 1500, cash(bank): 10175}
      only_legal: {player_1: end_turn}

  the player who declined may still win:
    moves: [drop_out, drop_out, drop_out, player_1: bid(1), close_auction]
    expect:
      state: {owner(boardwalk): player_1, cash(player_1): 1499}

  the bank keeps a lot that nobody bids for:
    moves: [drop_out, drop_out, drop_out, drop_out, close_auction]
    expect:
      state: {owner(boardwalk): bank, cash(bank): 10000, may_buy(player_1): false, lot: none}

  a bankrupt player takes no part:
    start: {bankrupt(player_2): true}
    expect:
      to_move: player_3
      state: {bidding(player_2): false}
