game: monopoly
start: {owner(park_place): player_1, owner(boardwalk): player_1}

cases:
  building takes more cash than it costs:
    start: {cash(player_1): 200}
    expect:
      refused: {build_house(boardwalk): no_cash_to_spare}

  a dollar more is enough:
    start: {cash(player_1): 201}
    expect:
      legal: build_house(boardwalk)

  so does lifting a mortgage:
    start: {cash(player_1): 220, mortgaged(boardwalk): true}
    expect:
      refused: {lift_mortgage(boardwalk): no_cash_to_spare}

  a group with both a hotel and houses is locked:
    start: {hotels(boardwalk): 1, houses(park_place): 4}
    expect:
      refused:
        sell_hotel(boardwalk): houses_on(park_place)
        sell_house(park_place): hotel_on(boardwalk)

  a sold hotel leaves its street bare, with no house allowed beside the other hotel:
    start: {hotels(boardwalk): 1, hotels(park_place): 1}
    moves: [sell_hotel(boardwalk)]
    expect:
      state: {houses(boardwalk): 0, houses_left: 32}
      refused: {build_house(boardwalk): hotel_on(park_place)}

  a mortgaged property cannot be traded:
    start: {mortgaged(boardwalk): true}
    expect:
      refused:
        offer(player_2, boardwalk, nothing, 0, 100): mortgaged(boardwalk)

  accepting takes more cash than the offer asks:
    moves:
      - offer(player_2, boardwalk, nothing, 0, 1500)
      - done
    expect:
      refused: {accept_offer: no_cash_to_spare}

  the proposer's cash is not checked:
    start: {owner(short_line): player_2}
    moves:
      - offer(player_2, nothing, short_line, 1600, 0)
      - done
      - accept_offer
    expect:
      state: {cash(player_1): -100, owner(short_line): player_1}
