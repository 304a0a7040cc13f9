%% interpolation in three dimensions
[x, y, z] = meshgrid(1:4, [0 2 5], 1:2); v = x .^ 2 + y .* z;
a = interp3(x, y, z, v, [1.5 3.2 9], [1 4 1], [1.2 2 1]); b = interp3(v, 1.4, 2.2, 1.9, 'nearest');
c = interpn([0 2 5], 1:4, v(:, :, 1), [1 3], [2.5 9], 'linear', -1); d = interpn(v(:, :, 1), 1.5, 2.5);
%% Fourier interpolation
a = interpft([1 4 2 8], 7); b = interpft([1 4 2 8 5]', 3);
%% fields
[x, y] = meshgrid(0:2:6, 1:3); a = divergence(x, y, x .^ 2, x .* y); [b, c] = curl(x, y, y .^ 2, x .* y);
%% real functions
a = [realsqrt(2), reallog(3), realpow(-2, 3)];
%% a real root of a negative number
a = realsqrt(-1);
%% special matrices
a = compan([2 -3 1 5]); b = invhilb(4); c = wilkinson(4); d = round(1e4 * normest(magic(3)));
e = subspace([1; 2; 3], [1 0; 0 1; 0 0]); f = sylvester([1 2; 3 4], [5 6; 7 8], [9 10; 11 12]);
%% remainders past flintmax
x = 831040 * 999983 * 999983 + 12345; a = [mod(x, 1000003), rem(x, 1000003)]; b = mod([x 7], 1000003);
c = double(mod(intmax('int64'), 10));
