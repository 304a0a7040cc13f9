% A net that learns sample by sample, with small matrices.
X = rand(6, 300);  T = rand(2, 300);  W1 = randn(15, 6) / 3;  b1 = zeros(15, 1);  W2 = randn(2, 15) / 4;  b2 = zeros(2, 1);
losses = [];
for epoch = 1:ceil(3000 * share)
    total = 0;
    for s = randperm(300)
        x = X(:, s);
        h = 1 ./ (1 + exp(-(W1 * x + b1)));
        e = T(:, s) - (W2 * h + b2);
        back = (W2' * e) .* h .* (1 - h);
        W2 = W2 + 0.05 * e * h';  b2 = b2 + 0.05 * e;
        W1 = W1 + 0.05 * back * x';  b1 = b1 + 0.05 * back;
        total = total + e' * e;
    end
    losses = [losses, total / 300];
    if total < 1e-6, break; end
end
