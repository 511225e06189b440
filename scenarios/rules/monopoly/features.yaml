game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1

cases:
  a buyer sees what would be left, and that the street completes a colour:
    start: {phase: after_roll, position(player_1): 19, may_buy(player_1): true}
    expect:
      true:
        - feature(player_1, cash_after_purchase, 1300)
        - feature(player_1, sale_completes_colour, true)
      false: feature(player_2, _, _)

  an offer is seen from the side of the player who must answer it:
    start: {owner(new_york_avenue): player_2}
    moves: ["offer(player_2, nothing, new_york_avenue, 500, 0)", done]
    expect:
      true:
        - feature(player_2, offer_profit, 300)
        - feature(player_2, offer_completes_rival, true)
      false: feature(player_2, list_price, _)
