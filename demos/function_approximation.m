% Function approximation with a BP network, after Li, Yu and Hou.
% The step of 0.05 between samples, the layers' functions and trainlm are our choices.

f = @(x) 5 + 2 * exp(1 - x) .* cos(2 * pi * x);
P = linspace(-0.4, 3.6, 81);
T = f(P);

net = newff(minmax(P), [20, 1], {'tansig', 'purelin'}, 'trainlm');
net.trainParam.goal = 0.01;
net.trainParam.epochs = 50;
[net, tr] = train(net, P, T);

x = linspace(-0.4, 3.6, 801);
y = sim(net, x);
fprintf('MSE between the samples = %.4f\n', mse(f(x) - y));

[~, ~] = mkdir('../figures');
figure, plotperf(tr, net.trainParam.goal);
saveas(gcf, '../figures/function_approximation_error.png');
figure, plot(P, T, '+', x, y, '-'), legend('Target', 'Network'), xlabel('x'), ylabel('y')
saveas(gcf, '../figures/function_approximation.png');
