% Choosing the hidden size by trial, after a thesis on BP networks.
% The sizes sqrt(n + m) + a, for a from 1 to 10, are tried five times each and scored on held-out samples.
% The surface and its noise, whose RMSE of 0.05 no net can beat, are our choices.

rng(0);
P = 2 * rand(2, 200) - 1;
T = sin(3 * P(1, :)) .* cos(2 * P(2, :)) + 0.05 * randn(1, 200);
seen = 1:150;
held = 151:200;

sizes = round(sqrt(size(P, 1) + size(T, 1))) + (1:10);
rmse = zeros(5, numel(sizes));
for k = 1:numel(sizes)
    for trial = 1:5
        net = fitnet(sizes(k));
        net.divideParam.testRatio = 0;
        net.trainParam.epochs = 100;
        net.trainParam.showWindow = false;
        net = train(net, P(:, seen), T(seen));
        rmse(trial, k) = sqrt(mse(T(held) - net(P(:, held))));
    end
end

fprintf('hidden  median RMSE\n');
fprintf('%6d  %11.4f\n', [sizes; median(rmse)]);
[~, best] = min(median(rmse));
fprintf('best: hidden = %d\n', sizes(best));

plot(sizes, rmse', 'k.', sizes, median(rmse), 'o-'), xlabel('hidden'), ylabel('held-out RMSE')
[~, ~] = mkdir('../figures');
saveas(gcf, '../figures/choosing_a_network.png');
