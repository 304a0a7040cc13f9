% Every variable is compared with builtins.mat, which GNU Octave and its image package wrote:
%     octave --eval "pkg load image; source builtins.m; save -v7 builtins.mat"
[x, y] = meshgrid(1:22, 1:17);
D = mod(x .* x * 7 + y * 13 + x .* y * 5, 101) / 100;
U = uint8(100 * D + 6 * x);
RGB = cat(3, U, flipud(U), uint8(255 * D));
B = D > 0.58;

to_double = im2double(U); to_8 = im2uint8(D); to_16 = im2uint16(U); from_16 = im2uint8(uint16(60000 * D));
from_logical = im2double(B); to_single = im2single(U); stretched = mat2gray(x - y); limited = mat2gray(x, [3 9]);
grey = rgb2gray(RGB); hsv = rgb2hsv(RGB); rgb = hsv2rgb(hsv); ycc = rgb2ycbcr(RGB); back = ycbcr2rgb(rgb2ycbcr(im2double(RGB)));
negative = imcomplement(U); coloured = ind2rgb([1 2; 3 1], [0 0 0; 1 0 0; 0 0.5 1]);

smaller = imresize(D, 0.4); larger = imresize(D, [30 31]); linear = imresize(D, [20 40], 'bilinear');
nearest = imresize(U, 2, 'nearest'); by_width = imresize(D, [NaN 11]); plain = imresize(D, 0.5, 'bicubic', 'Antialiasing', false);
colour_half = imresize(im2double(RGB), 0.5);
quarter = imrotate(RGB, 90); half_turn = imrotate(U, -180);
cropped = imcrop(U, [3 4 5 6]);
framed = padarray(U, [1 2], 7); mirrored = padarray(D, [2 3], 'symmetric', 'post'); wrapped = padarray(D, [2 1], 'circular', 'pre');

distinct = im2col(D, [4 5], 'distinct'); joined = col2im(distinct, [4 5], size(D), 'distinct');
sliding = im2col(U, [2 3]); means = col2im(mean(double(sliding)), [2 3], size(U), 'sliding');
mean_error = immse(D, D .^ 2); decibels = psnr(U, U + 3); average = mean2(U); spread = std2(D); likeness = corr2(D, x);
difference = imabsdiff(U, flipud(U)); bits = entropy(U);

[counts, levels] = imhist(U); otsu = graythresh(U); binary = im2bw(U, 0.4); from_colour = im2bw(RGB);
limits = stretchlim(U); adjusted = imadjust(D, [0.2; 0.9], [1; 0], 0.5); automatic = imadjust(U);

gaussian = fspecial('gaussian', [5 3], 1.2); disk = fspecial('disk', 3);
laplacian = fspecial('laplacian'); sharp = fspecial('unsharp'); sobel = fspecial('sobel'); flat = fspecial('average', 4);
blurred = imfilter(U, gaussian); replicated = imfilter(im2double(RGB), sobel, 'replicate');
even = imfilter(D, [1 2; 3 4]); circular = imfilter(D, sobel, 'circular', 'conv');
medians = medfilt2(U); wide_medians = medfilt2(D, [3 5], 'symmetric'); wiener = wiener2(D, [3 3]);

diamond = getnhood(strel('diamond', 2)); round_disk = getnhood(strel('disk', 3, 0)); slope = getnhood(strel('line', 7, 45));
dilated = imdilate(U, [1 1 0; 0 1 0; 0 1 1] > 0); lopsided = imdilate(B, [1 1 0] > 0); eroded = imerode(U, [1 1 0] > 0);
opened = imopen(U, ones(3)); closed = imclose(B, strel('square', 3)); top = imtophat(U, ones(3)); bottom = imbothat(U, ones(3));
[labels, regions] = bwlabel(B, 4); labels_8 = bwlabel(B); large = bwareaopen(B, 4); rim = bwperim(closed); filled = imfill(B, 'holes');
facts = regionprops(labels, 'Area', 'Centroid', 'BoundingBox');
areas = [facts.Area]; centres = [facts.Centroid]; boxes = [facts.BoundingBox];
clear facts ans
