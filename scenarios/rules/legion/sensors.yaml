game: legion
start:
  {phase: orders, turn: 5, city(1): 1111, city(2): 311, city(3): 1911,
   legion(1): 1105, legion(2): 1101, legion(3): 1201, legion(4): 1301, legion(5): 1401}

cases:
  a legion senses its own cell, the next ones and six sectors:
    start: {legion(1): 1111, warbands: 3, warband(1): 1112, warband(2): 1113, warband(3): 1115}
    expect:
      true:
        - feature(rome, here(city), 1000)
        - feature(rome, near(warband, east), 1000)
        - feature(rome, near(warband, west), 0)
        - feature(rome, far(warband, east), 750)
        - feature(rome, far(city, north_west), 125)
