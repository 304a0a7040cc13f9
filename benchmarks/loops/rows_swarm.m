% A particle swarm, a row to each particle.
pop = 4 * rand(30, 10) - 2;  V = rand(30, 10) - 0.5;
for i = 1:30, fitness(i) = ackley(pop(i, :)); end
[best_fitness, at] = min(fitness);  best = pop(at, :);  own = pop;  own_fitness = fitness;
for t = 1:ceil(12000 * share)
    for j = 1:30
        V(j, :) = 0.7 * V(j, :) + 1.5 * rand * (own(j, :) - pop(j, :)) + 1.5 * rand(1, 10) .* (best - pop(j, :));
        V(j, find(V(j, :) > 0.5)) = 0.5;
        V(j, V(j, :) < -0.5) = -0.5;
        pop(j, :) = min(max(pop(j, :) + V(j, :), -2), 2);
        if rand > 0.9, pop(j, ceil(10 * rand)) = randn; end
        fitness(j) = ackley(pop(j, :));
        if fitness(j) < own_fitness(j), own(j, :) = pop(j, :);  own_fitness(j) = fitness(j); end
        if fitness(j) < best_fitness, best = pop(j, :);  best_fitness = fitness(j); end
    end
    history(t) = best_fitness;
end
function y = ackley(x)
y = -20 * exp(-0.2 * sqrt(mean(x .^ 2))) - exp(sum(cos(2 * pi * x)) / length(x)) + 20 + exp(1);
end
