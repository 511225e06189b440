# Trees on which a strong reading of "Beyond Minimax" fails. Unnamed moves are numbered from 1.
minimises: B

cases:
  M^h is unsafe if it is wrong about how B breaks ties:
    tree: A[(1,0) B[(2,0) (0,0)]]
    level: common
    ties: first
    their_ties: last
    expect:
      security: 1
      searches:
        mh: {expected: [2, 0], realised: [0, 0]}

  so by default no search counts on that:
    tree: A[(1,0) B[(2,0) (0,0)]]
    level: common
    their_ties: last
    expect:
      searches:
        kop: &safe {move: 1, expected: [1, 0], guaranteed: 1, realised: [1, 0]}
        om: *safe
        mstar: *safe
        mh: *safe
        hybrid: *safe

  M^h is unsafe two levels short of the height, and so is the hybrid cut one too high:
    tree: A[(1,0) B[(0,2) A[(2,3) (3,1)]]]
    knows: f(A, 1)
    against: minimax
    expect:
      security: 1
      searches:
        mh: {expected: [3, 1], guaranteed: 0, realised: [0, 2]}
        hybrid-2: {expected: [3, 1], guaranteed: 0, realised: [0, 2]}
        hybrid: {expected: [1, 0], guaranteed: 1, realised: [1, 0]}

  M* is unsafe with a wrong model:
    tree: A[(2,0) B[(3,2) A[(0,3) (1,1)]]]
    against: mh
    expect:
      security: 2
      searches:
        om: {expected: [3, 2], realised: [1, 1]}

  revealing can hurt, for an ignorant B gives more:
    tree: &revealing A[(0,0) B[(3,2) A[(1,3) (2,1)]]]
    knows: f(A, 1)
    expect:
      searches:
        kop: {guaranteed: 2, realised: [3, 2]}
      announcing: hurts

  than one who has been told:
    tree: *revealing
    knows: f(A, 1)
    announce: evaluations
    expect:
      searches:
        kop: {guaranteed: 2, realised: [2, 1]}

  the hybrid can realise less than minimax:
    tree: A[B[(0,1) (2,0)] B[(1,3) A[(3,4) (4,2)]]]
    knows: f(A, 1)
    against: mh
    expect:
      searches:
        hybrid: {guaranteed: 2, realised: [2, 0]}
        minimax: {guaranteed: 1, realised: [4, 2]}

  with unknown ties every equilibrium can be unsafe, and the hybrids are not:
    tree: A[(4,0) B[A[B[(5,0) (1,0)] (3,9)] (6,1)]]
    level: common
    expect:
      security: 4
      searches:
        mh: {move: 2, expected: [6, 1], guaranteed: 3}
        kop: {move: 1, guaranteed: 4}
        hybrid: {move: 1, guaranteed: 4}
