pkg load image
%% reconstruction
A = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7); B = A > 3;
a = imreconstruct(A - 2, A); b = imreconstruct(A - 2, A, 4); c = imclearborder(B, 4); d = imhmax(A, 2); e = imhmin(A, 2);
f = imregionalmax(A); g = imregionalmin(A, 4); h = imextendedmax(A, 2); k = imextendedmin(A, 2);
%% binary measures
B = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7) > 3;
a = [bwarea(B), bweuler(B), bweuler(B, 4)]; b = bwdist(B); c = bwdist(B, 'cityblock');
s = bwconncomp(B, 4); n = s.NumObjects; p = cellfun(@sort, s.PixelIdxList, 'UniformOutput', false); clear s
%% rims
B = false(6, 9); B(2:5, 2:4) = true; B(3, 5) = true; B(2:3, 7:8) = true; b = bwboundaries(B, 8, 'noholes');
%% neighbourhoods
A = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7);
a = ordfilt2(A, 7, ones(3)); b = stdfilt(A); c = rangefilt(A); d = entropyfilt(uint8(A), true(3));
e = nlfilter(A, [3 3], @(x) x(1, 2) + max(x(:))); f = colfilt(A, [3 3], 'sliding', @max);
%% gradients
A = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7) / 7; [x, y] = imgradientxy(A); m = imgradient(A, 'prewitt');
x = x(2:8, 2:9); y = y(2:8, 2:9); m = m(2:8, 2:9);  % Octave pads with zeros, and MATLAB repeats the edge.
%% levels
A = magic(4) / 17; a = imquantize(A, [0.3 0.6]); b = grayslice(A, 4); c = imlincomb(0.5, uint8(magic(3)), 40, uint8(eye(3)), 2);
d = label2rgb([0 1; 2 1], [1 0 0; 0 0 1], 'k');
%% colour spaces
c = [0.2 0.5 0.9; 1 0 0]; a = round(rgb2lab(c)); b = round(1e3 * lab2rgb(rgb2lab(c)));
d = round(100 * rgb2ntsc(c)); e = round(1e3 * ntsc2rgb(rgb2ntsc(c)));
%% filling
A = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7); B = A > 2; a = imfill(A, 'holes'); b = imfill(uint8(A), 8, 'holes');
c = imfill(B, 'holes'); d = getnhood(strel('octagon', 3)); e = bwareafilt(A > 4, [2 9]);
%% strokes
B = mod((1:9)' * (2:11) + (1:9)' .^ 2, 7) > 4; a = bwmorph(B, 'bridge'); b = bwmorph([1 1 1; 0 1 0; 1 1 1] > 0, 'hbreak');
T = false(9); T(2, 2:8) = true; T(2:8, 5) = true; c = bwmorph(T, 'endpoints');
%% measures of regions
B = false(9, 12); B(2:7, 2:6) = true; B(4, 4) = false; B(6:7, 4:6) = false; B(3:4, 9:11) = true;
r = regionprops(bwconncomp(B), reshape(1:108, 9, 12), 'ConvexArea', 'Solidity', 'EulerNumber', 'FilledArea', 'MeanIntensity');
a = [r.ConvexArea; r.Solidity; r.EulerNumber; r.FilledArea; r.MeanIntensity]; clear r
