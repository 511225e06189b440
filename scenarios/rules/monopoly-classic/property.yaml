game: monopoly-classic
start: {owner(park_place): player_1, owner(boardwalk): player_1}

cases:
  the exact cost is enough to build:
    start: {cash(player_1): 200}
    expect:
      legal: build_house(boardwalk)

  nothing is built while any street of the group is mortgaged:
    start: {mortgaged(park_place): true}
    expect:
      refused: {build_house(boardwalk): mortgaged(park_place)}

  no street is mortgaged while its group has buildings:
    start: {houses(boardwalk): 1}
    expect:
      refused: {mortgage(park_place): buildings_on(boardwalk)}

  a hotel breaks down into four houses, for half the cost of one:
    start: {hotels(boardwalk): 1, houses(park_place): 4, houses_left: 28}
    moves: [sell_hotel(boardwalk)]
    expect:
      state: {hotels(boardwalk): 0, houses(boardwalk): 4, houses_left: 24, cash(player_1): 1600}

  in a shortage the houses that the bank lacks are sold too:
    start: {hotels(boardwalk): 1, hotels(park_place): 1, houses_left: 1}
    moves: [sell_hotel(boardwalk)]
    expect:
      state: {houses(boardwalk): 1, houses_left: 0, cash(player_1): 1900}

  nobody may bid more than they have:
    start: {phase: after_roll, position(player_1): 5, may_buy(player_1): true}
    moves: [decline(reading_railroad)]
    expect:
      legal: bid(1500)
      refused: {bid(1501): cannot_afford}

  each side of a trade must have the cash:
    start: {owner(short_line): player_2}
    moves:
      - offer(player_2, nothing, short_line, 1501, 0)
      - done
    expect:
      refused: {accept_offer: cannot_afford(player_1)}

  a jail card can be sold:
    start: {jail_card(player_1, chance): true}
    moves:
      - offer(player_2, jail_card(chance), nothing, 0, 40)
      - done
      - accept_offer
    expect:
      state: {jail_card(player_1, chance): false, jail_card(player_2, chance): true, cash(player_1): 1540}

  whoever takes over a mortgage pays 10% at once:
    start: {mortgaged(boardwalk): true}
    moves:
      - offer(player_2, boardwalk, nothing, 0, 100)
      - done
      - accept_offer
    expect:
      state: {owner(boardwalk): player_2, mortgaged(boardwalk): true, cash(player_2): 1380}

  a debtor may mortgage beside a rival's houses, and so always has a move:
    with: majority_builds
    start:
      phase: after_roll
      cash(player_1): -500
      owner(park_place): bank
      owner(boardwalk): bank
      owner(oriental_avenue): player_1
      owner(vermont_avenue): player_2
      owner(connecticut_avenue): player_2
      houses(vermont_avenue): 1
    moves:
      - expect:
          only_legal: mortgage(oriental_avenue)
      - mortgage(oriental_avenue)
    expect:
      only_legal: go_bankrupt
