% A self-organising map, sample by sample.
X = rand(2000, 5);  W = rand(36, 5);  [across, down] = meshgrid(1:6);  grid = [across(:), down(:)];  steps = ceil(500000 * share);
for t = 1:steps
    x = X(randi(2000), :);
    [~, winner] = min(sum((W - repmat(x, 36, 1)) .^ 2, 2));
    near = find(sqrt(sum((grid - grid(winner, :)) .^ 2, 2)) < 2.5 - 2 * t / steps);
    for k = 1:length(near)
        W(near(k), :) = W(near(k), :) + 0.1 * (1 - t / steps) * (x - W(near(k), :));
    end
end
