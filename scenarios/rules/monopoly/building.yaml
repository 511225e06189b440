game: monopoly
start:
  owner(st_james_place): player_1
  owner(tennessee_avenue): player_1
  owner(new_york_avenue): player_1

cases:
  a house costs the house price and comes from the bank's stock:
    moves: [build_house(new_york_avenue)]
    expect:
      state: {houses(new_york_avenue): 1, houses_left: 31, cash(player_1): 1400}

  building takes the whole group:
    start: {owner(tennessee_avenue): player_2}
    expect:
      refused: {build_house(new_york_avenue): lacks(tennessee_avenue)}
      explanation:
        query: legal(player_1, build_house(new_york_avenue))
        holds: false
        mentions: tennessee_avenue
        cites: building.lp

  houses go up evenly:
    start: {houses(new_york_avenue): 1, houses(tennessee_avenue): 1}
    expect:
      legal: build_house(st_james_place)
      refused: {build_house(new_york_avenue): uneven(st_james_place)}

  only the street itself must be free of mortgage:
    start: {mortgaged(st_james_place): true}
    expect:
      legal: build_house(new_york_avenue)
      refused: {build_house(st_james_place): mortgaged(st_james_place)}

  a hotel takes four houses on every street:
    start: {houses(st_james_place): 3, houses(tennessee_avenue): 4, houses(new_york_avenue): 4}
    expect:
      refused:
        build_house(new_york_avenue): no_room
        build_hotel(new_york_avenue): too_few_houses(st_james_place)
        build_hotel(st_james_place): too_few_houses(st_james_place)

  a hotel costs one house more, and returns its four houses:
    start: &full {houses(st_james_place): 4, houses(tennessee_avenue): 4, houses(new_york_avenue): 4, houses_left: 20}
    moves: [build_hotel(new_york_avenue)]
    expect:
      state:
        hotels(new_york_avenue): 1
        houses(new_york_avenue): 0
        houses_left: 24
        hotels_left: 11
        cash(player_1): 1400
      legal: build_hotel(tennessee_avenue)
      refused: {build_hotel(new_york_avenue): no_room}

  the bank can run out of houses:
    start: {houses_left: 0}
    expect:
      refused: {build_house(new_york_avenue): no_houses_left}

  the bank can run out of hotels:
    start: {<<: *full, hotels_left: 0}
    expect:
      refused: {build_hotel(new_york_avenue): no_hotels_left}

  nothing is built after the roll:
    start: {phase: after_roll}
    expect:
      illegal: build_house(new_york_avenue)
