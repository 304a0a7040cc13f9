%% abs and sign
a = abs(-3); b = abs([3+4i -2]); c = sign([-2 0 5 NaN]); d = abs(int8(-128)); e = sign(-0.5); f = abs('a');
g = abs(single(-1)); h = abs([]);
%% roots turn complex
a = sqrt(-4); b = sqrt([4 -9]); c = sqrt(2); d = sqrt(single(2)); e = sqrt(3+4i); f = nthroot([-27 16],3);
%% logarithms
a = log(0); b = log(-1); c = log([1 10 NaN]); d = log10([1000 -10]); e = log2(8); f = log1p(1e-10);
[g,h] = log2([8 0.3]);
%% exponentials
a = exp(1000); b = exp([0 1 -Inf]); c = exp(1i); d = expm1(1e-9); e = pow2(3); f = pow2(3,2);
g = nextpow2(100); h = exp(true);
%% trigonometry
x = [0.3 -2 5]; a = sin(x); b = cos(x); c = tan(x); d = sec(x); e = csc(x); f = cot(x); g = sin(Inf);
%% inverse trigonometry
x = [0.3 -0.9]; a = asin(x); b = acos(x); c = atan(x); d = acot(x); e = asec(1./x); f = acsc(1./x);
g = atan2([1 -1],[-1;1]); h = hypot(3,[4 5]);
%% hyperbolic functions
x = [0.3 2]; a = sinh(x); b = cosh(x); c = tanh(x); d = sech(x); e = csch(x); f = coth(x); g = asinh(x);
h = acosh(x); k = atanh(0.5); m = atanh(1); n = cosh(1000);
%% degrees
x = [0 30 90 180 270 -45 400]; a = sind(x); b = cosd(x); c = tand([0 45 180]); d = asind(0.5); e = acosd(0);
f = atand(1); g = deg2rad(x); h = rad2deg(1); k = atan2d(1,-1); m = sind(180) == 0;
%% parts of complex numbers
z = [1+2i -3]; a = real(z); b = imag(z); c = conj(z); d = angle(z); e = imag(2); f = unwrap([0 3 6.5 0.5 7]);
%% rounding
x = [-2.5 -0.5 0.5 1.5 2.4 Inf NaN 0.49999999999999994]; a = round(x); b = floor(x); c = ceil(x); d = fix(x);
%% rounding of scalars
a = round(2.5); b = round(-2.5); c = floor(-0.1); d = ceil(Inf); e = fix(NaN); f = round(1.5+2.5i);
g = round(int8(3)); h = round(single(2.5));
%% mod
a = mod(5,3); b = mod(-5,3); c = mod(5,-3); d = mod(5,0); e = mod([1 -1 7.5],2); f = mod(5,[0 2]);
g = mod(uint8(200),7); h = mod(Inf,2); k = mod(5.5,2);
%% mod allows for round-off
a = mod(0.3,0.1) == 0; b = mod(1,0.3); c = rem(0.3,0.1) == 0;
%% rem
a = rem(5,3); b = rem(-5,3); c = rem(5,0); d = rem([5 -5],-3); e = rem(int8(-7),int8(2));
%% special functions
x = [0.2 0.9]; a = erf(x); b = erfc(x); c = erfinv(x); d = gamma([0.5 5 0]); e = gammaln(100); f = beta(2,3);
g = psi(x); h = sinc([0 0.5]); k = erfcx(x); m = gamma(5);
%% incomplete and Bessel functions
a = gammainc(1,2); b = betainc(0.3,2,3); c = besselj(0,[1 2]); d = bessely(1,2); e = besseli(1,2);
f = besselk(0,1); g = expint(1); h = gammainc(1,2,'upper');
%% sum
A = magic(3); a = sum(A); b = sum(A,2); c = sum(A(:)); d = sum(A,3); e = sum(5); f = sum([1 2 3],1);
g = sum(ones(2,3,2),3); h = sum(ones(1,1,3));
%% sum of nothing
a = sum([]); b = sum(zeros(0,3)); c = sum(zeros(1,0)); f = prod([]); g = prod(zeros(0,2));
%% sum of other classes
a = sum([true true]); b = sum('ab'); c = sum(single([1 2])); d = sum([1i 2]);
e = sum(int8([100 100]),'native'); f = sum([1 2;3 4] > 1);
%% prod
a = prod([1 2;3 4]); b = prod([1 2;3 4],2); c = prod(1:5);
%% mean
A = [1 2;4 8]; a = mean(A); b = mean(A,2); c = mean([1 2 4]); d = mean([true false]);
e = mean(uint8([200 255])); g = mean([1 NaN]); h = mean(single([1 2])); k = mean(3);
%% any and all
A = [1 0;1 0]; a = any(A); b = all(A); c = any(A,2); d = all([]); e = any([]); f = all([1 2 3]); g = any(0);
h = all(zeros(0,2)); k = any('a'); m = xor([1 0 1],[1 1 0]);
%% running totals
A = [1 2;3 4]; a = cumsum(A); b = cumsum(A,2); c = cumprod(1:4); d = cumsum([true true]); e = cumsum([]);
f = cummax([1 NaN 3 2]); g = cummin([3 1;2 4]);
%% diff
a = diff([1 4 9 16]); b = diff([1 4 9 16],2); c = diff(magic(3)); d = diff(magic(3),1,2); e = diff(5);
f = diff(uint8([5 3 9])); g = diff([true false]);
%% variance
A = [1 2;4 8;9 1]; a = var(A); b = std(A); c = var(A,1); d = std(A,0,2); e = var(5); f = std([1 2 4]);
g = var([1 2 4],[0.2 0.3 0.5]); h = std(A,[],2); k = var([1i 2]);
%% median
a = median([5 1 3]); b = median([4 1 3 2]); c = median(magic(4)); d = median(magic(4),2);
e = median([1 NaN 3]); f = median(uint8([1 2 4 9])); g = median([1 Inf Inf]);
%% mode
[a,n] = mode([3 1 3 1 2]); b = mode([1 2;1 3;4 3]); c = mode([1 2 2;3 3 1],2); d = mode(7);
%% quantiles
x = [7 1 4 9 3]; a = prctile(x,[10 50 75]); b = quantile(x,0.3); c = prctile(magic(4),[25 60]);
d = quantile(magic(4),0.4,2); e = iqr([1 2 3 4 5 6 7 8]);
%% moments
x = [1 2 4 9 20]; a = skewness(x); b = kurtosis(x); c = skewness(x,0); d = kurtosis(x,0); e = mad(x);
f = mad(x,1);
%% zscore
[a,m,s] = zscore([1 5 2;2 5 9;6 5 1]); b = zscore([1 2 4]); c = zscore([1 2 4;3 9 1],1,2);
%% rescale
a = rescale([1 2 5]); b = rescale([1 2;5 9],-1,1); c = rescale([1 5 9],'inputmin',2,'inputmax',6);
%% covariance
A = [1 2 1;4 8 0;9 1 3;2 2 2]; a = cov(A); b = cov([1 2 4]); c = cov(A,1);
%% correlation
A = [1 2 1;4 8 0;9 1 3;2 2 2;5 1 7]; a = corrcoef(A); b = corrcoef([1 2 4],[2 1 9]); c = corr(A);
d = corr(A(:,1),A(:,2:3));
%% significance of a correlation
[r,p,low,high] = corrcoef([1 2 4 7 9 3],[2 1 9 8 12 2]); p = p(2); low = low(2); high = high(2);
%% moving windows
x = [4 8 6 -1 -2 -3 -1 3]; a = movmean(x,3); b = movsum(x,[2 0]); c = movmax(x,3); d = movmedian(x,3);
e = movstd(x,3); f = movmin(x,5); g = movmean(magic(4),3);
%% norms of vectors
v = [3 -4 1]; a = norm(v); b = norm(v,1); c = norm(v,Inf); d = norm(v,3); e = norm(-2); f = norm([]);
g = norm([1e200 1e200])/1e200; h = norm([0 0]); k = norm([3i 4]); m = norm(v,'inf');
%% norms of matrices
A = [1 2;3 -4]; a = norm(A); b = norm(A,1); c = norm(A,Inf); d = norm(A,'fro'); e = vecnorm(A);
f = vecnorm(A,1,2);
%% products
a = dot([1 2 3],[4;5;6]); b = dot(magic(3),magic(3)); c = cross([1 0 0],[0 1 0]); d = kron([1 2],[1;10]);
e = dot([1i 2],[1i 1]); f = cross([1;2;3],[3;1;2]); g = trace(magic(3));
%% inverses
A = [4 1;2 3]; a = inv(A); b = det(A); c = pinv([1 2;2 4;3 6]); d = inv(4); e = rank(magic(4)); f = cond(A);
g = rcond(A); h = linsolve(A,[1;2]); k = inv([1 2;2 4]);
%% inverse of a non-square matrix fails
a = inv([1 2 3]);
%% subspaces
N = null(magic(4)); a = N*N'; Q = orth(magic(4)); b = Q*Q'; clear N Q
%% matrix functions
A = [2 1;0.5 3]; a = expm(A); b = logm(A); c = sqrtm(A); d = polyvalm([1 2 3],A);
%% symmetric eigenvalues
A = [2 1 0;1 3 1;0 1 5]; e = eig(A); [V,D] = eig(A); D = D + 0;
%% general eigenvalues
A = [1 2;3 4]; e = eig(A); [V,D] = eig(A); D = D + 0; z = eig([0 1;-1 0]); g = eig([2 1;1 3],[2 0;0 1]);
%% svd
A = [1 2;3 4;5 7]; s = svd(A); [U,S,V] = svd(A); S = S + 0; [P,T,Q] = svd(A,'econ'); T = T + 0;
[K,L,M] = svd(A,0); L = L + 0;
%% qr
A = [1 2;3 4;5 7]; [Q,R] = qr(A); [S,T] = qr(A,0); [U,V,P] = qr(A); P = P + 0;
%% lu
A = [1 2 0;3 4 1;5 7 9]; [L,U,P] = lu(A); P = P + 0; [M,N] = lu(A); Y = lu(A); [a,b,p] = lu(A,'vector');
p = p(:);
%% chol
A = [4 1;1 3]; a = chol(A); b = chol(A,'lower'); [c,p] = chol([1 2;2 1]);
%% chol of an indefinite matrix fails
a = chol([1 2;2 1]);
%% echelon and Schur forms
[a,p] = rref(magic(4)); T = schur([1 2;3 4]); H = hess(magic(4));
%% polyfit
x = 0:5; y = [1 3 2 6 9 14]; p = polyfit(x,y,2); v = polyval(p,[0.5 1;2 7]); q = polyval([],1);
r = polyval(3,[1 2]);
%% polyfit with its error
x = 0:5; y = [1 3 2 6 9 14]; [p,S] = polyfit(x,y,1); [v,d] = polyval(p,[1 2],S); n = S.normr;
[q,S,mu] = polyfit(x,y,2); w = polyval(q,3,[],mu); mu = mu(:); clear S
%% polynomial algebra
a = roots([1 -3 2]); b = poly([1 2]); c = poly([1 2;3 4]); d = polyder([1 2 3]); e = polyint([3 2]);
f = conv([1 2],[1 3]); [q,r] = deconv([1 5 7],[1 2]); g = polyder([1 1],[1 2]); h = roots([1 0 1]);
k = polyder(5);
%% interp1
x = [1 2 4 7]; y = [3 1 5 6]; q = [0 1 1.5 3 7 8]; a = interp1(x,y,q); b = interp1(x,y,q,'nearest');
c = interp1(x,y,q,'linear','extrap'); d = interp1(x,y,q','linear',0); e = interp1(y,2.5);
f = interp1(x,y,q,'previous'); g = interp1(x,y,q,'next'); a(isnan(a)) = -1; b(isnan(b)) = -1;
f(isnan(f)) = -1; g(isnan(g)) = -1;
%% interp1 of columns
a = interp1([1;2;3],[1 10;2 30;5 20],[1.5 2.5]); b = interp1([3 2 1],[9 4 1],[1.5 2;2.5 3]);
%% cubic interpolation
x = [1 2 4 7 8]; y = [3 1 5 6 2]; q = [1.5 3 7.7]; a = interp1(x,y,q,'spline'); b = interp1(x,y,q,'pchip');
c = spline(x,y,[0 q]); d = pchip(x,y,q'); e = ppval(spline(x,y),q); f = spline(x,[0 y 1],q);
g = spline(1:3,[1 4 9],2.5);
%% interp2
V = magic(4); a = interp2(V,1.5,2.25); b = interp2(1:4,10:10:40,V,[1.5 3],[15;35]); c = interp2([1 2;3 5],1);
d = interp2(V,[1.2 3.7],[2.6 1.1],'nearest'); e = interp2(1:4,1:4,V,2.5,1.5,'spline');
%% interp2 with a column of x and a row of y
V = magic(4); a = interp2(1:4,1:4,V,[1.5;2;3.5],[1.2 2.5]); b = interp2(1:4,1:4,V,[1.5;2],[1.2 2.5]);
%% colour maps
a = jet(64); b = jet(6); c = jet(9); d = hsv(7); e = hot(64); f = hot(11); g = copper(5);
%% griddata
a = griddata([0 1 0 1.2]',[0 0 1 1.1]',[1 2 3 7]',0.2,0.3);
%% fft
x = [1 4 2 8 5]; a = fft(x); b = fft(x,4); c = ifft(a); d = fft(magic(3)); e = fft(magic(3),[],2);
f = isreal(c); g = fft(x',8); h = ifft([1 2i 3]);
%% fft2
A = magic(4); a = fft2(A); b = ifft2(a); c = fft2(A,2,3); d = fftn(reshape(1:8,2,2,2));
%% windows
a = hamming(5); c = blackman(6); d = bartlett(5); e = hamming(4,'periodic'); f = hamming(1);
%% filter
x = [1 2 3 4 5]; a = filter([1 1]/2,1,x); [b,z] = filter(1,[1 -0.5],x'); c = filter([1 2],[2 1],magic(3));
d = filter([1 1],1,magic(3),[],2); e = filter([1 2 3],[1 0.1],x,[1 2]); f = filter(2,1,x);
%% conv
a = conv([1 2 3],[1 1],'same'); b = conv([1 2 3 4],[1 0 1],'valid'); c = conv([1;2;3],[1;1]);
d = conv([1 2],[1 2 3 4],'same');
%% conv2
A = magic(4); K = [1 2;3 4]; a = conv2(A,K); b = conv2(A,K,'same'); c = conv2(A,K,'valid');
d = conv2([1 2],[1 0 1],A); e = filter2(K,A); f = convn(ones(2,2,2),[1 2]); g = conv2([1 2 3],[1;2]);
%% detrend
a = detrend([1;3;2;7]); b = detrend([1 2;3 9;2 1],0);
%% frequency response
[h,w] = freqz([1 2],[1 0.3],8);
%% gradient
a = gradient([1 4 9 16]); b = gradient([1 4 9],0.5); [x,y] = gradient(magic(4));
[p,q] = gradient(magic(3),2,4); c = gradient([1 4 9 20],[0 1 3 7]);
%% trapezoids
a = trapz([1 4 9]); b = trapz([0 1 3],[1 4 9]); c = trapz(magic(3)); d = cumtrapz([1 4 9]);
e = trapz([0 1 3],magic(3),2); f = cumtrapz([0;1;3],magic(3));
%% integrals

a = round(1e6*[integral(@(x) x.^2,0,3), integral(@(x) exp(-x.^2),-Inf,Inf), quad(@(x) sin(x),0,2), integral2(@(x,y) x.*y,0,1,0,2)]);
%% zeros of functions
a = fzero(@(x) x^2-2,[0 2]); b = fzero(@cos,1); c = fzero('sin',3);
%% minima
a = round(1e3*fminbnd(@(x) (x-1.5)^2,0,4)); b = round(10*fminsearch(@(p) (p(1)-1)^2+(p(2)+2)^2,[0 0]));
c = round(1e3*fminunc(@(p) sum((p-[1;2]).^2),[0;0]));
%% differential equations
[t,y] = ode45(@(t,y) [y(2);-y(1)],[0 1 2],[0 1],odeset('RelTol',1e-9,'AbsTol',1e-10)); y = round(1e5*y);
%% nonnegative least squares
a = lsqnonneg([1 2;3 4;5 7],[1;1;0]);
%% coordinates
[t,r] = cart2pol([1 0],[1 2]); [x,y] = pol2cart(t,r); [a,e,d] = cart2sph(1,2,3); [p,q,s] = sph2cart(a,e,d);
%% polygons
x = [0 2 2 0]; y = [0 0 2 2]; a = polyarea(x,y); [b,on] = inpolygon([1 3 2 0],[1 1 1 0],x,y);
k = convhull([x 1],[y 1]);
%% discrete Laplacian
a = del2(magic(5)); b = del2(magic(4).^2,2);
