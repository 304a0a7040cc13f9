% Wang's improvements to backpropagation, against traingd and traingdm, on XOR from 50 starts.
% The last five trainers are nntoolbox's own: MATLAB does not have them.
% The net, the goal and the limit of 2000 epochs are our choices; the parameters are the defaults.

P = [-1 -1 1 1; -1 1 -1 1];
T = [0 1 1 0];
trainers = {'traingd', 'traingdm', 'traindecay', 'trainbold', 'trainangle', 'traindbd', 'trainanneal'};

solved = zeros(1, numel(trainers));
fprintf('%-12s %9s %14s\n', 'XOR', '% solved', 'median epochs');
for k = 1:numel(trainers)
    epochs = [];
    for seed = 1:50
        rng(seed);
        net = newff(minmax(P), [2 1], {'tansig', 'purelin'}, trainers{k});
        net.trainParam.epochs = 2000;
        net.trainParam.goal = 0.001;
        net.trainParam.show = NaN;
        [net, tr] = train(net, P, T);
        if tr.best_perf <= 0.001
            epochs(end + 1) = tr.num_epochs;
        end
    end
    solved(k) = 2 * numel(epochs);
    fprintf('%-12s %9d %14.0f\n', trainers{k}, solved(k), median(epochs));
end

figure('Position', [100 100 800 420]);
bar(solved), set(gca, 'XTick', 1:numel(trainers), 'XTickLabel', trainers), ylabel('Per cent of starts solved')
[~, ~] = mkdir('../figures');
saveas(gcf, '../figures/improved_backprop.png');
