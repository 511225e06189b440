game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1

cases:
  a bid is measured against the list price:
    start: {phase: after_roll, position(player_1): 19, may_buy(player_1): true}
    moves: [decline(new_york_avenue), bid(50)]
    expect:
      true: rival_choice(player_3, bidding, new_york_avenue, bid(60), drop_out, 25)

  a whole colour raises the question of building:
    start: {owner(new_york_avenue): player_1}
    expect:
      true: rival_choice(player_1, building, _, build_house(new_york_avenue), done, 1400)
      false: rival_choice(player_1, building, _, build_hotel(_), _, _)

  an offer is measured by its profit:
    start: {owner(new_york_avenue): player_2}
    moves: ["offer(player_2, nothing, new_york_avenue, 300, 0)", done]
    expect:
      true: rival_choice(player_2, trading, _, accept_offer, done, 100)

  an offer that would break up a colour says nothing of a habit:
    start: {owner(park_place): player_2, owner(boardwalk): player_2}
    moves: ["offer(player_2, nothing, boardwalk, 400, 0)", done]
    expect:
      false: rival_choice(player_2, trading, _, _, _, _)
