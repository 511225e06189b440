# Buy what is for sale, trade for whole colours, and build on them.
format: 1
game: monopoly

constants:
  reserve: 100

knowledge: |
  % The cash that can be spent without touching the reserve.
  spare(Player, Cash - reserve) :- holds(cash(Player), Cash), player(Player).

tasks:
  win:
    about: Answer each decision of the game in its turn.
    makes: winner(Me)
    loop:
      - manage if managing(Me)
      - settle if settling(Me)
      - haggle

  manage:
    about: Before the dice.
    choose:
      - accept_deal
      - develop
      - lift_mortgage
      - seek_colour
      - pass

  develop:
    about: Put up buildings, hotels first.
    given: has_group(Me, _)
    choose: [build_hotel, build_house]

  settle:
    about: After the dice.
    choose:
      - buy
      - decline
      - raise_cash
      - end_turn

  raise_cash:
    given: in_debt(Me)
    choose: [mortgage, sell_hotel, sell_house, go_bankrupt]

  haggle:
    about: In an auction.
    choose: [close_auction, bid, drop_out]

  # Trades.
  accept_deal:
    about: Take a deal that the game's own policy likes.
    given: likes_offer(Me)
    do: accept_offer

  seek_colour:
    about: Once a turn, offer a swap or cash for the last street of a colour.
    given: mover(Me), last_missing(Me, Street, Rival), spare(Me, Spare), Cash <= Spare
    do: offer(Rival, Ours, Street, Cash, 0)
    most: Cash

  # Buildings.
  build_house:
    about: The dearest street comes first.
    given: spare(Me, Spare), cost(build_house(Street), Cost), Cost <= Spare
    do: build_house(Street)
    most: Cost

  build_hotel:
    given: spare(Me, Spare), cost(build_hotel(Street), Cost), Cost <= Spare
    do: build_hotel(Street)

  sell_house:
    do: sell_house(Street)

  sell_hotel:
    do: sell_hotel(Street)

  # Deeds.
  buy:
    do: buy(Property)

  decline:
    do: decline(Property)

  mortgage:
    about: The cheapest deed goes first.
    given: proceeds(mortgage(Property), Loan)
    do: mortgage(Property)
    least: Loan

  lift_mortgage:
    given: spare(Me, Spare), cost(lift_mortgage(Property), Cost), Cost <= Spare
    do: lift_mortgage(Property)

  bid:
    about: Bid up to the list price.
    given: holds(lot, Lot), param(price(Lot), Price), spare(Me, Spare), Bid <= Price, Bid <= Spare
    do: bid(Bid)
    most: Bid

  close_auction: {do: close_auction}
  drop_out: {do: drop_out}
  go_bankrupt: {do: go_bankrupt}
  pass: {do: done}
  end_turn: {do: end_turn}
