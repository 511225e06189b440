% How likely is each hypothesis, given the logs?
%
% Reads, for each hypothesis H, size(H, Bits) and errors(H, Count): how long it
% is, and how many things in the logs it leaves wrong. Both are counted from the
% best among the rivals, because ProbLog rounds very small odds to zero.
% The caller divides stands(H) by its sum over the rivals.

% The prior: each bit that a hypothesis takes to write halves its odds.
0.5::bit(H, N).

% The likelihood: each error must be put down to some other cause.
0.002::fluke(H, N).

written(_, 0).
written(H, N) :- N > 0, bit(H, N), M is N - 1, written(H, M).

excused(_, 0).
excused(H, N) :- N > 0, fluke(H, N), M is N - 1, excused(H, M).

stands(H) :- size(H, Bits), written(H, Bits), errors(H, Count), excused(H, Count).
