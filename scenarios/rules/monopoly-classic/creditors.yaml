game: monopoly-classic
start:
  phase: rolling
  cash(player_1): 10
  owner(short_line): player_1
  jail_card(player_1, chance): true
  owner(park_place): player_2
  owner(boardwalk): player_2
  hotels(boardwalk): 1
moves: [die(1, 1), die(2, 3)]

cases:
  a debtor must raise what they can, and the creditor gets only that:
    start: {position(player_1): 35}
    moves:
      - expect:
          refused: {go_bankrupt: can_still_mortgage(short_line)}
      - mortgage(short_line)
      - go_bankrupt
    expect:
      state:
        owner(short_line): player_2
        mortgaged(short_line): true
        jail_card(player_2, chance): true
        cash(player_2): 1600  # 10 in cash and 100 from the mortgage, less 10 in interest
      only_legal: end_turn

  the bank auctions what a bankrupt player leaves to it:
    moves:
      - mortgage(short_line)
      - go_bankrupt
      - expect:
          state: {owner(short_line): bank, jail_card(player_1, chance): false}
          refused: {end_turn: auctions_pending}
      - auction_off(short_line)
      - player_2: drop_out
      - player_3: bid(60)
      - player_4: drop_out
      - close_auction
      - end_turn
    expect:
      state: {owner(short_line): player_3, mortgaged(short_line): false, cash(player_3): 1440, turn: player_2}

  a debtor who can pay stays in the game:
    start: {cash(player_1): 100}
    moves: [mortgage(short_line)]
    expect:
      only_legal: end_turn

  a later payment does not change whom a debt is owed to:
    start: {cash(player_1): -10, creditor(player_1): player_3}
    moves: [mortgage(short_line), go_bankrupt]
    expect:
      state: {owner(short_line): player_3}
