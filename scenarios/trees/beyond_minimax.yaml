# The example in Sang and Chen's "Beyond Minimax". A maximises the first payoff.
minimises: B
tree:
  A:
    left:
      B: {left: [7, 4], right: [2, 6]}
    right:
      B: {left: [5, 5], right: [6, 3]}

cases:
  minimax expects less than it gets, and knowing B's evaluation gets more:
    knows: K_A E_B
    expect:
      security: 5
      searches:
        minimax: {move: right, expected: [5, 5], realised: [6, 3]}
        om: {move: left, expected: [7, 4], realised: [7, 4]}
        mstar: {expected: [7, 4]}
        mh: {move: left, expected: [7, 4], guaranteed: 7, realised: [7, 4]}
        hybrid: {expected: [7, 4], guaranteed: 7}
      decided: [left, right]
      undecided: root
      missing: {root: [K_B E_A, K_B K_A E_B]}

  without that knowledge the hybrid is minimax, and M^h is a gamble:
    expect:
      searches:
        hybrid: {move: right, expected: [5, 5], guaranteed: 5}
        mh: {expected: [7, 4], guaranteed: 2}
      undecided: [root, left, right]
      missing: {left: K_A E_B}
      announcing: impossible

  level 2 decides a tree of height 2:
    level: 2
    expect: {decided: root}

  announcing the evaluations makes them common knowledge:
    knows: f(A, 1)
    announce: evaluations
    expect:
      follows: C (E_A & E_B)
      levels: {A: common, B: common}
      decided: root

  announcing one evaluation tells B that A knows it:
    knows: K_A E_B
    announce: {A: E_B}
    expect:
      follows: K_B K_A E_B
      does_not_follow: K_B E_A
      missing: {root: K_B E_A}
