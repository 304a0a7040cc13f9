pkg load signal
%% recursive filters
[b1, a1] = cheby1(4, 0.5, 0.3); [b2, a2] = cheby2(3, 30, [0.2 0.5], 'stop'); [b3, a3] = butter(3, 0.4, 'high');
%% elliptic filters
[b, a] = ellip(3, 1, 40, 0.3); b = round(b * 1e3); a = round(a * 1e3);
%% least orders
n = [buttord(0.2, 0.3, 1, 40), cheb1ord(0.2, 0.3, 1, 40), cheb2ord(0.2, 0.3, 1, 40), ellipord(0.2, 0.3, 1, 40)];
%% periodograms
x = sin((1:40)' .^ 2 / 9); [p, f] = periodogram(x, hamming(40), 64, 100); q = periodogram(x, [], 41);
%% measures
x = [1 -4; 3 2; 0 5]; a = peak2peak(x); b = rssq(x, 2); c = peak2rms(x); d = rceps([1 4 2 8 5]');
%% autoregressive models
x = sin((1:40)' .^ 2 / 9); [a, e, k] = levinson([5 3 1 0.5], 3); k = k(:); b = aryule(x, 3);
%% chirps
y = chirp(0:0.1:1, 1, 1, 4);
%% zeros and poles
[z, p, k] = tf2zp([2 3], [1 3 2]); p = sort(p); [b, a] = zp2tf([-1; -3], [-2; -4], 2);
