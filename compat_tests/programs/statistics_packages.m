pkg load statistics signal
%% partial least squares
X = sin((1:9)' * [1 2 3 5] / 2); Y = [X * [1; 2; 0; -1] + cos(1:9)', (1:9)'];
[xl, yl, xs, ys, b, rest] = plsregress(X, Y, 2); a = xs * xl'; c = xs * yl'; b = b(end-3:end, :); clear xl yl xs ys rest
%% scaling
[Y, e] = cmdscale(pdist([0 0; 3 0; 0 4; 1 1])); Y = abs(Y(:, 1:2)); e = e(1:2);
%% trimmed means
a = [trimmean([1 2 3 4 100], 40), trimmean([2 4 9 1 7 3 8 30 5 6]', 20)];
%% analysis of variance
p = anova1([1 4 7; 2 6 8; 3 5 12; 2 2 9], [], 'off');
%% variances
[h, p] = vartest2([1 4 2 8 5], [3 3.5 4 3.2 3.9 3]); h = double(h);
%% the extreme value distribution
a = [evpdf(1, 2, 3), evcdf(1, 2, 3), evinv(0.3, 2, 3)];
%% correlations of a matrix
r = xcorr([1 2; 3 5; 4 -1]);
