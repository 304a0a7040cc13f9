% A genetic algorithm whose operators are functions of a struct.
people.genes = 4 * rand(20, 6) - 2;  bounds = repmat([-2 2], 6, 1);  trace = [];
for i = 1:20, people.fitness(i) = fitness_of(people.genes(i, :)); end
generations = ceil(15000 * share);
for g = 1:generations
    people = selected(people, 20);
    people.genes = crossed(people.genes, 0.6, bounds);
    for i = 1:20
        if rand > 0.2, continue; end
        at = ceil(rand * 6);
        people.genes(i, at) = people.genes(i, at) + (1 - g / generations) * (rand - 0.5);
    end
    for i = 1:20, people.fitness(i) = fitness_of(people.genes(i, :)); end
    [best, at] = min(people.fitness);
    trace = [trace; mean(people.fitness), best];
end
function y = fitness_of(x)
y = 1 + sum(100 * (x(2:end) - x(1:end - 1) .^ 2) .^ 2 + (1 - x(1:end - 1)) .^ 2);
end
function result = selected(people, count)
shares = 1 ./ people.fitness;  shares = shares / sum(shares);  chosen = [];
for i = 1:count
    pick = rand;
    for j = 1:count
        pick = pick - shares(j);
        if pick < 0, chosen = [chosen j];  break; end
    end
end
people.genes = people.genes(chosen, :);  people.fitness = people.fitness(chosen);
result = people;
end
function genes = crossed(genes, chance, bounds)
for i = 1:size(genes, 1)
    pair = ceil(rand(1, 2) * size(genes, 1));
    if rand > chance, continue; end
    at = ceil(rand * size(genes, 2));  mix = rand;
    first = genes(pair(1), at);  second = genes(pair(2), at);
    genes(pair(1), at) = mix * second + (1 - mix) * first;
    genes(pair(2), at) = mix * first + (1 - mix) * second;
    if ~is_inside(genes(pair(1), :), bounds), genes(pair(1), at) = first; end
end
end
function flag = is_inside(x, bounds)
flag = 1;
for i = 1:length(x)
    if x(i) < bounds(i, 1) || x(i) > bounds(i, 2), flag = 0;  return; end
end
end
