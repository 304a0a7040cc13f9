% The Ising model by the Metropolis rule.
L = 32;  spins = sign(rand(L) - 0.5);  magnet = [];
for sweep = 1:ceil(4000 * share)
    for flip = 1:L * L
        i = floor(rand * L) + 1;  j = floor(rand * L) + 1;
        around = spins(wrapped(i + 1, L), j) + spins(wrapped(i - 1, L), j) + spins(i, wrapped(j + 1, L)) + spins(i, wrapped(j - 1, L));
        change = 2 * spins(i, j) * around;
        if change <= 0 || rand < exp(-change / 2.3), spins(i, j) = -spins(i, j); end
    end
    magnet(end + 1) = sum(spins(:)) / L ^ 2;
end
function k = wrapped(k, L)
k = mod(k - 1, L) + 1;
end
