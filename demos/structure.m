% How a network's structure bears on approximation, after Luo, Du and Cui.
% The paper's targets are lost. We use 1 + sin(i*pi*x/4), which is harder as i grows and is 1 at x = 0.

P = linspace(-2, 2, 41);
difficulties = [1 2 4 8];
shapes = {[3 1], [2 1 1]};
layers = {{'tansig', 'purelin'}, {'tansig', 'tansig', 'purelin'}};

figure('Position', [100 100 1300 600]);
fprintf('%3s  %-8s %12s %11s %10s %20s\n', 'i', 'hidden', 'median y(0)', 'median MSE', 'worst MSE', 'met the goal, of 10');
for column = 1:4
    i = difficulties(column);
    T = 1 + sin(i * pi * P / 4);
    for row = 1:2
        hidden = mat2str(shapes{row}(1:end-1));
        errors = zeros(1, 10);
        y0 = zeros(1, 10);
        for seed = 1:10
            rng(seed);
            before = newff(minmax(P), shapes{row}, layers{row}, 'trainlm');
            before.trainParam.epochs = 8000;
            before.trainParam.goal = 0.01;
            before.trainParam.show = NaN;  % The paper has 25, which would print eighty logs here.
            net = train(before, P, T);
            errors(seed) = mse(T - sim(net, P));
            y0(seed) = sim(net, 0);
            if seed == 1
                subplot(2, 4, 4 * (row - 1) + column);
                plot(P, T, 'k+', P, sim(before, P), ':', P, sim(net, P), '-');
                title(sprintf('i = %d, hidden %s', i, hidden));
            end
        end
        fprintf('%3d  %-8s %12.4f %11.4f %10.4f %20d\n', i, hidden, median(y0), median(errors), max(errors), sum(errors <= 0.01));
    end
end
legend('Target', 'Before training', 'After training');
[~, ~] = mkdir('../figures');
saveas(gcf, '../figures/structure.png');
