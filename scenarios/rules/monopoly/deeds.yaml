game: monopoly

cases:
  the cheapest street and the dearest:
    expect:
      parameters:
        price(mediterranean_avenue): 60
        rent(mediterranean_avenue, bare): 2
        rent(mediterranean_avenue, hotel): 250
        price(boardwalk): 400
        mortgage_value(boardwalk): 200
        house_cost(boardwalk): 200
        rent(boardwalk, houses(3)): 1400
        rent(boardwalk, hotel): 2000

  railroads and utilities:
    expect:
      parameters:
        price(short_line): 200
        mortgage_value(short_line): 100
        price(water_works): 150
        mortgage_value(water_works): 75
      false: [street(short_line), colour(water_works, _), property(free_parking)]

  colour groups:
    expect:
      true: [colour(illinois_avenue, red), neighbour(park_place, boardwalk)]
      false: [neighbour(boardwalk, boardwalk), neighbour(pennsylvania_avenue, park_place)]
