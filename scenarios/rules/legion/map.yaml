game: legion

cases:
  the map is a hexagon of 331 cells:
    expect:
      chance: {place(1111): 1/331}
      true: [cell(111), cell(121), cell(2101)]
      false: [cell(110), cell(2112)]

  a thing on the line between two sectors is shared:
    expect:
      true:
        - distance(101, 2)
        - sector(4, east, 250)
        - sector(101, east, 250)
        - sector(101, south_east, 250)
      false: ["sector(4, south_east, _)"]
