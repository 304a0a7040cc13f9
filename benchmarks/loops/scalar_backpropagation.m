% A net that learns sample by sample, with every sum written out.
X = rand(8, 200);  T = rand(2, 200);  w1 = rand(12, 8) - 0.5;  w2 = rand(2, 12) - 0.5;
for epoch = 1:ceil(400 * share)
    loss(epoch) = 0;
    for s = 1:size(X, 2)
        for j = 1:12
            a = 0;
            for i = 1:8, a = a + w1(j, i) * X(i, s); end
            h(j) = 1 / (1 + exp(-a));
        end
        for k = 1:2
            y = 0;
            for j = 1:12, y = y + w2(k, j) * h(j); end
            e(k) = T(k, s) - y;
            loss(epoch) = loss(epoch) + e(k) ^ 2;
        end
        for j = 1:12
            back = 0;
            for k = 1:2
                back = back + e(k) * w2(k, j);
                w2(k, j) = w2(k, j) + 0.05 * e(k) * h(j);
            end
            for i = 1:8, w1(j, i) = w1(j, i) + 0.05 * back * h(j) * (1 - h(j)) * X(i, s); end
        end
    end
end
