% Whole numbers: Collatz chains, and a knapsack by dynamic programming.
longest = 0;
for start = 1:ceil(100000 * share)
    n = start;  count = 0;
    while n ~= 1
        if mod(n, 2) == 0, n = n / 2; else, n = 3 * n + 1; end
        count = count + 1;
    end
    if count > longest, longest = count;  winner = start; end
end
items = ceil(1000 * share);  weights = randi(50, 1, items);  values = rand(1, items);  best = zeros(items + 1, 5001);
for i = 1:items
    for w = 0:5000
        best(i + 1, w + 1) = best(i, w + 1);
        if weights(i) <= w, best(i + 1, w + 1) = max(best(i, w + 1), best(i, w + 1 - weights(i)) + values(i)); end
    end
end
