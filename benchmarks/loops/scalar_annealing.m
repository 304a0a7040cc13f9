% A travelling salesman's tour by simulated annealing.
n = 40;  places = rand(n, 2);  D = zeros(n);
for i = 1:n, for j = 1:n, D(i, j) = norm(places(i, :) - places(j, :)); end, end
tour = randperm(n);  best = tour_length(tour, D);  current = best;  heat = 1;  step = 0;
while step < 600000 * share
    step = step + 1;
    a = randi(n);  b = ceil(rand * n);
    trial = tour;  trial(a) = tour(b);  trial(b) = tour(a);
    cost = tour_length(trial, D);
    if cost < current || rand < exp((current - cost) / heat)
        tour = trial;  current = cost;
        if current < best, best = current; end
    end
    if mod(step, 1000) == 0, heat = 0.99 * heat; end
    if mod(step, 100000) == 0, fprintf('%d: %.4f\n', step, best); end
end
function total = tour_length(tour, D)
total = D(tour(end), tour(1));
for k = 2:numel(tour), total = total + D(tour(k - 1), tour(k)); end
end
