game: monopoly
start:
  owner(park_place): player_1
  owner(baltic_avenue): player_1
  owner(short_line): player_1
  owner(boardwalk): player_2

cases:
  properties and cash change hands when the other player accepts:
    moves:
      - player_1: offer(player_2, and(baltic_avenue, short_line), boardwalk, 300, 20)
      - expect:
          state: {owner(boardwalk): player_2}
      - player_1: done
      - player_2: accept_offer
    expect:
      state:
        owner(boardwalk): player_1
        owner(baltic_avenue): player_2
        owner(short_line): player_2
        cash(player_1): 1220
        cash(player_2): 1780
        offer(player_2): none

  an offer lapses when its recipient is done:
    moves:
      - offer(player_2, nothing, boardwalk, 500, 0)
      - expect:
          refused:
            offer(player_2, nothing, boardwalk, 600, 0): offer_waiting
      - player_1: done
      - player_2: done
    expect:
      state: {offer(player_2): none, owner(boardwalk): player_2}

  an offer must make sense:
    start: {bankrupt(player_4): true}
    expect:
      illegal: offer(player_1, short_line, nothing, 0, 10)
      refused:
        offer(player_3, nothing, boardwalk, 500, 0): not_held(boardwalk)
        offer(player_2, water_works, nothing, 0, 10): not_held(water_works)
        offer(player_2, nothing, boardwalk, -1, 0): negative_amount
        offer(player_4, short_line, nothing, 0, 10): bankrupt(player_4)

  the properties are checked again on acceptance:
    moves:
      - offer(player_2, short_line, nothing, 0, 100)
      - sell(short_line)
      - done
    expect:
      refused: {accept_offer: not_held(short_line)}

  no street of a group with buildings can be handed over:
    start: {owner(boardwalk): player_1, houses(boardwalk): 1}
    moves:
      - expect:
          refused:
            offer(player_2, boardwalk, nothing, 0, 100): buildings_on(boardwalk)
      - offer(player_2, park_place, nothing, 0, 100)
      - done
    expect:
      refused: {accept_offer: buildings_on(boardwalk)}

  planners are offered a premium for the street that completes a group:
    expect:
      true: option(player_1, offer(player_2, nothing, boardwalk, 600, 0))
