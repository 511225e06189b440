game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  owner(new_york_avenue): player_2

cases:
  the list price is tried out of turn:
    start: {turn: player_3, phase: out_of_turn}
    expect:
      true: overture(player_1, offer(player_2, nothing, new_york_avenue, 200, 0))

  a premium is offered on one's own turn:
    expect:
      true: prefer(player_1, offer(player_2, nothing, new_york_avenue, 500, 0), 10000)

  cash that is promised to one rival is not offered to another:
    start: {cash(player_1): 600, owner(boardwalk): player_3}
    moves: ["offer(player_2, nothing, new_york_avenue, 500, 0)"]
    expect:
      false: option(player_1, offer(_, _, _, _, _))

  the street that would complete a rival's colour is not sold at its list price:
    moves: ["offer(player_2, nothing, new_york_avenue, 200, 0)", done]
    expect:
      legal: accept_offer
      false: prefer(player_2, accept_offer, _)

  it is sold for enough:
    start: {cash(player_1): 3000}
    moves: ["offer(player_2, nothing, new_york_avenue, 2000, 0)", done]
    expect:
      true: likes_offer(player_2)
