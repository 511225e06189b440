# A can only offer B the best ending if B knows that A will not then take the worst for B.
tree:
  A:
    stay: [1, 1]
    offer:
      B:
        refuse: [0, 2]
        accept:
          A: {cheat: [2, 0], share: [3, 3]}

cases:
  announcing helps where B is too careful:
    knows: f(A, 1)
    expect:
      searches:
        kop: {move: stay, realised: [1, 1]}
      missing: {offer: K_A K_B E_A}
      announcing: helps

  announcing the strategy decides every node, and leaves the levels as they are:
    knows: f(A, 2)
    announce: strategy
    expect:
      decided: root
      follows: C S_A
      levels: {A: 2, B: 1}
      searches:
        hybrid: {move: offer, guaranteed: 3, realised: [3, 3]}

  the offer pays if B is likely enough to know:
    knows: f(A, 1)
    suspects: {K_B E_A: 40%}
    expect:
      values: {offer: 1.2, stay: 1}
