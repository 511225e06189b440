game: city

cases:
  a worker builds one road a turn, paid for by its length:
    moves:
      - expect:
          refused:
            connect(at(1, 2), at(3, 3)): no_worker
      - train(worker)
      - connect(at(1, 2), at(3, 3))
    expect:
      state: {gold(red): 5}
      true: joined(at(1, 2), at(3, 3))
      refused:
        connect(at(1, 2), at(1, 1)): workers_busy

  a road between two cities brings trade:
    start: {owner(at(2, 1)): red, size(at(2, 1)): 1, road(at(1, 2), at(2, 1)): true}
    moves: [end_turn, weather(0)]
    expect:
      state: {gold(red): 25}
