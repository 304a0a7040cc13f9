% A travelling salesman's tour by an ant colony.
n = 30;  ants = 20;  places = rand(n, 2);
D = sqrt((places(:, 1) - places(:, 1)') .^ 2 + (places(:, 2) - places(:, 2)') .^ 2) + 1e-4 * eye(n);
Eta = 1 ./ D;  Tau = ones(n);  cities = 1:n;  shortest = inf;
for step = 1:ceil(300 * share)
    Table = zeros(ants, n);
    for i = 1:ants
        temp = randperm(n);  Table(i, 1) = temp(1);
        for j = 2:n
            tabu = Table(i, 1:j - 1);
            allow = cities(~ismember(cities, tabu));
            P = allow;
            for k = 1:length(allow), P(k) = Tau(tabu(end), allow(k)) * Eta(tabu(end), allow(k)) ^ 5; end
            P = P / sum(P);
            chosen = find(cumsum(P) >= rand);
            Table(i, j) = allow(chosen(1));
        end
    end
    Laid = zeros(n);
    for i = 1:ants
        route = Table(i, :);  next = route([2:n, 1]);  total = 0;
        for j = 1:n, total = total + D(route(j), next(j)); end
        for j = 1:n, Laid(route(j), next(j)) = Laid(route(j), next(j)) + 1 / total; end
        if total < shortest, shortest = total;  best = route; end
    end
    Tau = 0.9 * Tau + Laid;
end
