game: city
start: {science(red): 8}

cases:
  without it:
    expect: {true: knows(red, iron)}

  with it:
    with: slow_iron
    expect: {false: knows(red, iron)}
