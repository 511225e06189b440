game: city

cases:
  cities stand on plains, rivers and hills, and distance goes by rows and columns:
    expect:
      true: [site(at(2, 1)), site(at(3, 2)), luxury(at(1, 1)), distance(at(1, 2), at(3, 3), 3)]
      false: [site(at(4, 2)), site(at(1, 3)), luxury(at(3, 1))]
