pkg load image

%% indexed images
G = [0 0.2 0.5; 0.7 0.9 1];
[X, map] = gray2ind(G, 4);
back = ind2gray([1 2; 3 1], [0 0 0; 0.5 0.5 0.5; 1 1 1]);

%% arithmetic on images saturates
A = uint8([10 200; 255 7]); B = uint8([3 100; 2 9]);
sums = imadd(A, B); differences = imsubtract(A, B); products = immultiply(A, B); shares = imdivide(A, B);

%% binary operations
B = logical([1 0 0 0 0 0; 0 0 1 1 1 0; 0 0 1 0 1 0; 0 0 1 1 1 0; 0 0 0 0 0 0]);
cleaned = bwmorph(B, 'clean'); filled = bwmorph(B, 'fill'); most = bwmorph(B, 'majority'); wider = bwmorph(B, 'dilate');

%% cosine transforms and blocks
pkg load signal
A = reshape(1:24, 4, 6) .^ 0.5;
C = dct2(A); back = idct2(C); D = dctmtx(3);
