# Each child sees the others' foreheads. Ann and Bob are muddy: the facts a and b.
players: [Ann, Bob, Cat]
model:
  worlds:
    none: []
    a: [a]
    b: [b]
    c: [c]
    ab: [a, b]
    ac: [a, c]
    bc: [b, c]
    abc: [a, b, c]
  actual: ab
  confuses:
    Ann: [[none, a], [b, ab], [c, ac], [bc, abc]]
    Bob: [[none, b], [a, ab], [c, bc], [ac, abc]]
    Cat: [[none, c], [a, ac], [b, bc], [ab, abc]]

cases:
  everyone knows that someone is muddy, but that is not common knowledge:
    expect:
      follows: K_Ann (a | b | c) & K_Bob (a | b | c) & K_Cat (a | b | c)
      does_not_follow: C (a | b | c)

  saying so makes it common, and tells no child about themselves:
    announce: a | b | c
    expect:
      follows: [C (a | b | c), not K_Ann a]

  once nobody has stepped forward, the muddy ones know:
    announce:
      - a | b | c
      - not K_Ann a & not K_Bob b & not K_Cat c
    expect:
      follows: [K_Ann a & K_Bob b, not K_Cat not c]
