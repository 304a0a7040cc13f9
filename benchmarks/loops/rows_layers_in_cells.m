% A net of several layers, whose weights are in cells.
sizes = [4 10 6 2];  X = rand(4, 200);  T = rand(2, 200);
for l = 1:3, W{l} = randn(sizes(l + 1), sizes(l)) / 2;  b{l} = zeros(sizes(l + 1), 1); end
for epoch = 1:ceil(1500 * share)
    for s = 1:200
        a{1} = X(:, s);
        for l = 1:3, a{l + 1} = tanh(W{l} * a{l} + b{l}); end
        delta = (a{end} - T(:, s)) .* (1 - a{end} .^ 2);
        for l = 3:-1:1
            before = (W{l}' * delta) .* (1 - a{l} .^ 2);
            W{l} = W{l} - 0.05 * delta * a{l}';  b{l} = b{l} - 0.05 * delta;
            delta = before;
        end
    end
end
