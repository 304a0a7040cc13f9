pkg load statistics signal
%% means
x = [1 2 4; 3 NaN 9; 2 8 5]; y = [1 2 4; 3 7 9];
a = geomean(y); b = harmmean(y, 2); d = nansum(x, 2); e = nanmax(x); f = nanmin(x, [], 2);
g = rms(y); n = flipdim(y, 2);
%% questions about matrices
a = [isdiag(eye(2)), isdiag([1 2; 0 1]), issymmetric([1 2; 2 1]), issymmetric([1 2; 3 1]), issparse(1)];
b = uint64([-1 2.5 7]);
%% inverse functions
a = [acoth(2), acsch(-3), asech(0.5), cotd(30), betaln(2, 3.5), erfcinv(0.3)];
b = [db2pow(3), pow2db(5), humps(0.4)];
%% greatest common divisors with their factors
[g, u, v] = gcd([30 -12 7], [56 18 0]);
%% piecewise polynomials
pp = mkpp([0 1 3], [1 0 2; -1 2 3]); a = ppval(pp, [0.5 2 4]); clear pp
%% older integrals
a = round(1e6 * [quadgk(@(x) exp(-x), 0, Inf), quadl(@sin, 0, 1), quadv(@(x) x.^2, 0, 2), dblquad(@(x, y) x .* y, 0, 1, 0, 2)]);
b = round(1e6 * integral(@(x) abs(x - 1), 0, 3, 'Waypoints', 1));
%% triangles
t = sortrows(sort(delaunay([0 1 0 1.2 0.4], [0 0 1 1.1 0.5]), 2));
%% some eigenvalues
a = sort(eigs([4 1 0; 1 3 1; 0 1 -7], 2));
%% normal and its relatives
x = [-1 0.3 2]; p = [0.05 0.5 0.9];
a = [normpdf(x, 1, 2); normcdf(x, 1, 2); norminv(p, 1, 2); normpdf(x)];
b = [lognpdf(x, 1, 2); logncdf(x, 1, 2); logninv(p, 1, 2)];
c = [tpdf(x, 4); tcdf(x, 4); tinv(p, 4)];
d = [chi2pdf(x, 3); chi2cdf(x, 3); chi2inv(p, 3)];
e = [fpdf(x, 3, 5); fcdf(x, 3, 5); finv(p, 3, 5)];
f = mvnpdf([1 2; 0 0], [0.5 1], [2 0.3; 0.3 1]);
%% other continuous distributions
x = [-1 0.3 2]; p = [0.05 0.5 0.9];
a = [betapdf(x, 2, 3); betacdf(x, 2, 3); betainv(p, 2, 3)];
b = [exppdf(x, 2); expcdf(x, 2); expinv(p, 2)];
c = [gampdf(x, 2, 3); gamcdf(x, 2, 3); gaminv(p, 2, 3)];
d = [unifpdf(x, 0, 3); unifcdf(x, 0, 3); unifinv(p, 1, 3)];
e = [wblpdf(x, 2, 3); wblcdf(x, 2, 3); wblinv(p, 2, 3)];
f = [raylpdf(x(2:3), 2); raylcdf(x(2:3), 2); raylinv(p(2:3), 2)];
%% discrete distributions
x = [0 2 5]; p = [0.05 0.5 0.9];
a = [binopdf(x, 6, 0.3); binocdf(x, 6, 0.3); binoinv(p, 6, 0.3)];
b = [poisspdf(x, 2.5); poisscdf(x, 2.5); poissinv(p, 2.5)];
c = [geopdf(x, 0.3); geocdf(x, 0.3); geoinv(p, 0.3)];
d = [unidpdf(x, 4); unidcdf(x, 4)];
%% distributions by name
a = [pdf('normal', 1, 0, 2), cdf('exponential', 1, 2), cdf('poisson', 2, 3)];
%% distances
x = [1 2; 3 5; 4 4; 0 7]; y = [1 1; 2 6];
a = pdist2(x, y); b = pdist2(x, y, 'cosine'); c = squareform(pdist(x)); d = mahal(y, x); e = pdist(x, 'cosine');
%% principal components
x = [1 2 0; 3 5 1; 4 4 -2; 0 7 1; 2 2 2];
[c, s, l, t] = princomp(x); c = abs(c); s = abs(s);
[v, w, e] = pcacov(cov(x)); v = abs(v);
%% t-tests of columns
x = [1 2; 3 5; 4 4; 0 7; 2 9];
[h, p, ci] = ttest(x, 2); h = double(h);
[~, q, cj] = ttest2(x(:, 1), x(:, 2));
%% filter design
[b1, a1] = butter(3, 0.3); [b2, a2] = butter(2, [0.2 0.5]); [b3, a3] = butter(2, 0.4, 'high');
[b4, a4] = butter(2, [0.2 0.5], 'stop'); [~, a5] = butter(3, 2, 's');
[z, p, k] = butter(2, 0.3); p = sort(imag(p)); z = z(:); p = p(:);
%% filtering both ways
x = sin(1:20) + (1:20) / 7; [b, a] = butter(2, 0.3);
y = filtfilt(b, a, x); z = filtfilt(b, a, [x; x.^2]');
%% smoothing filters
x = [1 4 2 8 5 7 1 3 9]';
a = medfilt1(x, 3); b = medfilt1(x', 4); c = sgolayfilt(x, 2, 5);
%% moving windows
x = [1 4 2 8 5 7]';
a = movprod(x, 3); b = movvar(x, 3); c = movmean(x, 3, 'Endpoints', 0); d = movsum(x, 3, 'Endpoints', 'fill');
%% windows
a = [boxcar(5), rectwin(5), gausswin(5), hann(5), kaiser(5, 3), triang(5)]; b = [triang(4), hann(4, 'periodic')];
%% transforms
x = [1 4 2 8 5 7];
a = hilbert(x); b = idct(x); c = ifftn(reshape(1:8, 2, 2, 2)); [d, lags] = xcov(x, 2, 'biased');
%% rates and waves
x = [1 4 2 8 5 7];
a = downsample(x, 2, 1); b = upsample(x', 2); c = sawtooth(0:0.9:7); d = sawtooth(0:0.9:7, 0.5);
