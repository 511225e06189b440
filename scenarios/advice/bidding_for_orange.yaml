# player_1 lacks one orange street, and the bidding for it has passed its price of $200.
game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  position(player_1): 19
  phase: auction
  lot: new_york_avenue
  standing_bid: 700
  high_bidder: player_2
  bidding(player_1): true
  bidding(player_2): true

cases:
  the group is worth a high bid:
    expect:
      advice: {simulations: 64, action: bid(710)}

  it is not, if nothing may be built there:
    with: restricted_colour
    expect:
      advice: {simulations: 64, action: drop_out}
